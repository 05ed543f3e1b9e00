import { spawn } from 'node:child_process'
import { setPriority } from 'node:os'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import type { Phrase } from '../../domain/model/phrase'
import type { ScriptTry } from '../../domain/model/scripts'
import { phrase } from '../../messages/phrase'
import type { Environment } from './environment'
import type { Guardian } from './guardian'
import { endTagged, OWN_GROUP, signalGroup, TAG } from './processes'
import { unshimmed } from './shims'
import { isWindows, systemProgram } from './windows'

export interface Command {
  readonly argv: readonly string[]
  readonly cwd: string
  readonly env: Environment
  readonly tag: string
  readonly stdin?: string | Buffer | undefined
  readonly seconds: number
  readonly signal: AbortSignal
  /** Ends it if Skillwalk is killed. */
  readonly guardian?: Guardian | null
}

export type Ran = Omit<ScriptTry, 'files'>

/** Below the terminal and the agent. */
const NICENESS = 10
/** How long the last output may take to arrive once the processes are gone. */
const DRAIN_MS = 1000

/** The arguments that have the system's shell run a line. */
export function inShell(line: string): string[] {
  return isWindows() ? [systemProgram('cmd'), '/d', '/s', '/c', `"${line}"`] : ['/bin/sh', '-c', line]
}

/** Runs untested code within a time and an output limit. When this resolves, none of its processes is left. */
export async function runLimited({
  argv: [program = '', ...args],
  cwd,
  env,
  tag,
  stdin,
  seconds,
  signal,
  guardian,
}: Command): Promise<Ran> {
  signal.throwIfAborted()
  const child = spawn(...unshimmed(program, args, env), {
    ...{ cwd, env: { ...env, [TAG]: tag }, ...OWN_GROUP },
    // cmd.exe reads its line as it is, and would take the usual escapes for text.
    windowsVerbatimArguments: program === systemProgram('cmd') && args[1] === '/s',
  })
  const release = child.pid ? guardian?.watch(child.pid) : undefined
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
  let stopped = null as Phrase | null
  let bytes = 0

  const kill = (): void => signalGroup(child, 'SIGKILL')
  function stop(reason: Phrase): void {
    stopped ??= reason
    kill()
  }
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) <= LIMITS.scriptOutputBytes) output[stream].push(chunk)
      else stop(phrase('stopped.output', { limit: inMegabytes(LIMITS.scriptOutputBytes) }))
    })
  }
  child.stdin.on('error', () => undefined).end(stdin)
  try {
    if (child.pid) setPriority(child.pid, NICENESS)
  } catch {
    // It has already ended, or this process is lower still.
  }

  const stopIfRunning = (): unknown => child.exitCode === null && stop(phrase('stopped.timeout', { seconds }))
  // If Skillwalk was held up past the limit, it first hears of an exit that came in time.
  const timer = setTimeout(() => setImmediate(stopIfRunning), seconds * 1000)
  signal.addEventListener('abort', kill)
  const closed = new Promise((resolve) => child.on('close', resolve))
  const exitCode = await new Promise<number | null>((resolve) => {
    child.on('exit', (code, signalName) => {
      if (signalName) stopped ??= phrase('stopped.signal', { signal: signalName })
      resolve(code)
    })
    child.on('error', ({ message }) => {
      stopped ??= phrase('stopped.not-started', { cause: message })
      resolve(null)
    })
  })
  clearTimeout(timer)
  signal.removeEventListener('abort', kill)
  // A child that it left behind would hold the pipes open.
  kill()
  release?.()
  await endTagged(tag, child.pid)
  const draining = setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), DRAIN_MS)
  await closed
  clearTimeout(draining)
  signal.throwIfAborted()
  return {
    exitCode: stopped ? null : exitCode,
    stopped,
    stdout: Buffer.concat(output.stdout).toString(),
    stderr: Buffer.concat(output.stderr).toString(),
  }
}
