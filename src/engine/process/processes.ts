import type { ChildProcess } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import type { Environment } from './environment'
import { execute } from './execute'
import { endTree, isWindows } from './windows'

/** Every process that an agent starts inherits this, even one that leaves its process group. */
export const TAG = 'SKILLWALK_WORKSPACE'

/** For `spawn`. On Windows a detached child would get a console, and outlive a Skillwalk that is killed. */
export const OWN_GROUP = { detached: !isWindows(), windowsHide: true }

/** How to start an agent's process. */
export interface Start {
  readonly program: string
  readonly args: readonly string[]
  readonly cwd: string
  readonly env: Environment
  readonly tag: string
  readonly loginLock?: string | undefined
}

export interface ExitStatus {
  readonly code: number | null
  /** The name of the signal that killed the process. */
  readonly signal: string | null
}

export function isRunning(pid: number): boolean {
  try {
    // A killed process still takes signals until its parent collects it.
    if (process.platform === 'linux') return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'))
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** No process that starts from now on has a lower id, until the ids wrap round. Only Linux tells. */
export function newestPid(): number {
  return process.platform === 'linux' ? Number(readFileSync('/proc/loadavg', 'latin1').split(' ').at(-1)) : 1
}

const FEW = 32

/** On Linux: this file of each process from `firstPid` on, by its id. Reading every process's is slow. */
async function ofEachProcess(file: string, firstPid: number): Promise<(readonly [number, string])[]> {
  const lowest = newestPid() >= firstPid ? firstPid : 1
  const pids = readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid >= lowest)
  // After an attempt there are only a few, and handing each to the thread pool costs many times what reading it does.
  const read = async (path: string): Promise<string> =>
    pids.length <= FEW ? readFileSync(path, 'latin1') : readFile(path, 'latin1')
  return Promise.all(pids.map(async (pid) => [pid, await read(`/proc/${pid}/${file}`).catch(() => '')] as const))
}

export async function groupIsRunning(leader: number): Promise<boolean> {
  if (isWindows()) return false
  try {
    process.kill(-leader, 0)
  } catch {
    return false
  }
  // In a container, nobody may collect the dead.
  const living = new RegExp(`\\) [^Z] \\d+ ${leader} `)
  return process.platform !== 'linux' || (await ofEachProcess('stat', leader)).some(([, stat]) => living.test(stat))
}

export async function taggedProcesses(tag: string, firstPid = 1): Promise<number[]> {
  if (isWindows()) return []
  const entry = `${TAG}=${tag}`
  // A test of the deliverables has a tag of its own under its workspace's, so that it can be ended alone.
  const isTagged = (variable: string): boolean => variable === entry || variable.startsWith(`${entry}-`)
  if (process.platform !== 'linux') {
    const { stdout } = await execute('ps', ['-Eww', '-A', '-o', 'pid=,command='])
    return stdout.split('\n').flatMap((line) => (line.split(' ').some(isTagged) ? [parseInt(line)] : []))
  }
  const environments = await ofEachProcess('environ', firstPid)
  return environments.flatMap(([pid, variables]) => (variables.split('\0').some(isTagged) ? [pid] : []))
}

/** A negative id means a process group. */
export function signalEach(pids: readonly number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal)
    } catch {
      // It has just exited.
    }
  }
}

/** For a child that was started in a group of its own. */
export function signalGroup(child: ChildProcess | undefined, signal: NodeJS.Signals): void {
  if (!child?.pid) return
  if (isWindows()) {
    // Windows has no groups, only a tree under a living process.
    if (child.exitCode === null && child.signalCode === null) endTree(child.pid)
    return
  }
  signalEach([-child.pid], signal)
}

/** Ends what is left of the processes that were started with this tag. */
export async function endTagged(tag: string, firstPid = 1): Promise<void> {
  // A second look catches a child that was forked during the first.
  for (let pass = 0; pass < 3; pass++) {
    const pids = await taggedProcesses(tag, firstPid)
    if (pids.length === 0) return
    signalEach(pids, 'SIGKILL')
  }
}
