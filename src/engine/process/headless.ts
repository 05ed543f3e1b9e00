import { spawn, type ChildProcess } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { letEnd } from './ending'
import type { Guardian } from './guardian'
import { OWN_GROUP, signalGroup, TAG, type ExitStatus, type Start } from './processes'
import { unshimmed } from './shims'

/** How long an agent may take to exit, once its turn has completed. */
export const EXIT_MS = 1500

export interface Exit extends ExitStatus {
  readonly error?: Error
}

export interface Headless {
  readonly exited: Promise<Exit>
  end(): Promise<void>
}

interface Streams {
  readonly input: string | undefined
  /** Output goes to files, so that all of it is there at the exit, whatever children still hold them open. */
  readonly stdout: string
  readonly stderr: string
}

function start({ program, args, cwd, env, tag }: Start, { input, stdout, stderr }: Streams): ChildProcess {
  const files = [stdout, stderr].map((path) => openSync(path, 'a'))
  try {
    const options = { cwd, env: { ...env, [TAG]: tag }, ...OWN_GROUP }
    const child = spawn(...unshimmed(program, args, env), { ...options, stdio: ['pipe', ...files] })
    child.stdin?.on('error', () => undefined).end(input)
    return child
  } finally {
    files.forEach((file) => closeSync(file))
  }
}

/** An agent's process with no terminal, in a group of its own. */
export function startHeadless(command: Start, streams: Streams, guardian: Guardian): Headless {
  const child = start(command, streams)
  const release = child.pid ? guardian.watch(child.pid) : null
  const exited = new Promise<Exit>((resolve) => {
    child.on('exit', (code, signal) => resolve({ code, signal }))
    child.on('error', (error) => resolve({ code: null, signal: null, error }))
  })
  async function end(): Promise<void> {
    const { pid } = child
    const isRunning = (): boolean => child.exitCode === null && child.signalCode === null
    if (pid) await letEnd({ pid, isRunning, askToEnd: () => signalGroup(child, 'SIGTERM') }, command)
    signalGroup(child, 'SIGKILL')
    release?.()
  }
  return { exited, end }
}
