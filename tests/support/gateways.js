// Gateways on loopback that never lead to a model, each in its own way.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import { onTestFinished } from 'vitest'
import { agentFiles, agentVariables } from './agents/index.js'
import { sendJson } from './wires/http.js'

const PAGE = '<!DOCTYPE html><html><head><title>Acme network</title></head><body>Sign in to continue</body></html>'

async function listening(server, scheme = 'http') {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => (server.closeAllConnections(), void server.close()))
  return `${scheme}://127.0.0.1:${server.address().port}`
}

const answering = (status, type, body) =>
  createServer((request, response) =>
    request.resume().on('end', () => response.writeHead(status, { 'content-type': type }).end(body)),
  )

function selfSigned() {
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', '-']
  const pem = execFileSync('openssl', ['req', '-x509', ...key, '-subj', '/CN=127.0.0.1'], { stdio: 'pipe' })
  return listening(createTlsServer({ key: pem, cert: pem }), 'https')
}

async function closedPort() {
  const server = createServer()
  const url = await listening(server)
  await once(server.close(), 'close')
  return url
}

async function behindProxy() {
  const refusal = 'HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\n\r\n'
  const server = answering(407, 'text/html', PAGE).on('connect', (_request, socket) =>
    socket.on('error', () => undefined).end(refusal),
  )
  return { url: await selfSigned(), env: { HTTPS_PROXY: await listening(server) } }
}

const at = async (url) => ({ url: await url })

const GATEWAYS = {
  'a closed port': () => at(closedPort()),
  'a self-signed certificate': () => at(selfSigned()),
  'a proxy that wants a password': behindProxy,
  'a 407': () => at(listening(answering(407, 'text/html', PAGE))),
  'a web page': () => at(listening(answering(200, 'text/html', PAGE))),
  'a web page that forbids': () => at(listening(answering(403, 'text/html', PAGE))),
  'a wrong path': () => at(listening(answering(404, 'text/plain', '404 page not found'))),
}

/** A home, for a sandbox's `lived`, in which every agent is set to use that gateway. */
export async function homeBehind(gateway) {
  const { url, env } = await GATEWAYS[gateway]()
  return { files: () => agentFiles(url), env: () => ({ ...agentVariables(url), ...env }) }
}

/** One that fails each request with this status. `say` makes its message from the request's headers. */
export function gatewayThatSays(status, say) {
  const answer = (request, response) => {
    const error = { type: 'invalid_request_error', message: say(request.headers) }
    request.resume().on('end', () => sendJson(response, status, { type: 'error', error }))
  }
  return listening(createServer(answer))
}
