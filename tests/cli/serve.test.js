import { once } from 'node:events'
import { get } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import WebSocket from 'ws'
import { startServer } from '../support/apps.js'
import { until } from '../support/engine.js'
import { createSandbox } from '../support/sandbox.js'

async function started(args, env) {
  const sandbox = await createSandbox({ agents: [] })
  const server = await startServer(sandbox, args, env)
  onTestFinished(() => server.stop('SIGTERM').then(sandbox.remove))
  return { ...server, url: new URL(server.url) }
}

test('the socket needs the token, the page’s origin and a loopback host', async () => {
  const { url } = await started(['serve'])
  const connect = async (query, headers) => {
    const socket = new WebSocket(`ws://${url.host}/?${query}`, { headers: { origin: url.origin, ...headers } })
    await once(socket, 'open')
    return socket
  }
  const token = url.hash.slice(1)
  await expect(connect('')).rejects.toThrow('403')
  await expect(connect('token=wrong')).rejects.toThrow('403')
  await expect(connect(token, { origin: 'http://other.test' })).rejects.toThrow('403')
  await expect(connect(token, { host: 'other.test', origin: 'http://other.test' })).rejects.toThrow('403')

  const socket = await connect(token)
  socket.send('not JSON')
  socket.send(JSON.stringify({ t: 'q', i: '1', m: 'saveReview', a: ['x', { verdict: 'pass', score: 9, note: '' }] }))
  expect(JSON.parse((await once(socket, 'message'))[0]).e.message.phrase).toBe('bench.not-accepted')
  socket.close()
})

test('the page is served to loopback names only, and nothing beside it', async () => {
  const { url } = await started(['serve'])
  const request = async (path, host = url.host) =>
    (await once(get({ host: url.hostname, port: url.port, path, headers: { host } }), 'response'))[0]
  expect((await request('/')).headers['content-security-policy']).toContain("default-src 'none'")
  expect((await request('/', 'other.test')).statusCode).toBe(403)
  for (const path of [
    '/../../package.json',
    '/%2e%2e/%2e%2e/package.json',
    '/../main/cli.js',
    '/files/x/../../package.json',
  ])
    expect((await request(path)).statusCode).toBe(404)
})

test.runIf(process.platform === 'linux')(
  'with no display, the app says so and serves the browser version',
  async () => {
    const { url, said } = await started([], { DISPLAY: '' })
    await until(() => said().includes('no display'))
    expect((await fetch(url)).status).toBe(200)
  },
)
