// Skillwalk as a process of its own, which a test can kill.
import { createBirpc } from 'birpc'
import Database from 'better-sqlite3'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { ROOT } from './sandbox.js'

/** `killAt` is as kill-at.js takes it. `ended` resolves to whether it was killed, and what it said on stderr. */
export function start({ env }, args, killAt) {
  const preload = killAt ? ['--import', join(import.meta.dirname, 'kill-at.js')] : []
  const child = spawn(process.execPath, [...preload, join(ROOT, 'bin/skillwalk.js'), ...args], {
    env: { ...env, ...(killAt && { KILL_AT: JSON.stringify(killAt) }) },
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  let said = ''
  const lines = createInterface(child.stderr).on('line', (line) => {
    said += `${line}\n`
    if (line === 'Armed' && killAt.delay !== undefined) setTimeout(() => child.kill('SIGKILL'), killAt.delay)
  })
  child.stdout.resume()
  const ended = Promise.all([once(child, 'exit'), once(lines, 'close')]).then(([[status, signal]]) => ({
    ...{ status, said },
    isKilled: signal === 'SIGKILL',
  }))
  return { child, ended }
}

/** The engine under `serve`, called as a window calls it. A call that it dies in is rejected. */
export async function startServing(sandbox, folder, killAt) {
  const { child, ended } = start(sandbox, ['serve', folder], killAt)
  const [line] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    ended.then(({ said }) => Promise.reject(new Error(`It did not start: ${said}`))),
  ])
  const { host, origin, hash } = new URL(line)
  const socket = new WebSocket(`ws://${host}/?${hash.slice(1)}`, { headers: { origin } })
  await once(socket, 'open')
  const ignored = () => undefined
  const api = createBirpc(
    { stateChanged: ignored, evidenceAdded: ignored, problemOccurred: ignored, terminalOutput: ignored },
    {
      post: (message) => socket.send(message),
      on: (receive) => socket.on('message', receive),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      timeout: -1,
    },
  )
  socket.on('error', ignored).on('close', () => api.$close())
  return { api, child, ended }
}

/** Reads the database as it lies, with no recovery or upgrade. */
export function readStore(dataFolder, read) {
  const db = new Database(join(dataFolder, 'skillwalk.db'), { readonly: true })
  try {
    return read(db)
  } finally {
    db.close()
  }
}
