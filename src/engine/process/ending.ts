import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { groupIsRunning, signalEach, taggedProcesses, type Start } from './processes'

/** An agent that is killed as it renews a token logs its user out. So it is asked to end, and then gets this long. */
export const GRACE_MS = 2000
const POLL_MS = 20

/** Waits while the condition is true, for `GRACE_MS` at most. */
async function bearWith(holds: () => boolean | Promise<boolean>): Promise<void> {
  const end = performance.now() + GRACE_MS
  while ((await holds()) && performance.now() < end) await sleep(POLL_MS)
}

/** An agent's first process, which leads a group. */
interface Leader {
  readonly pid: number
  isRunning(): boolean
  askToEnd(): void
}

/** Asks an agent to end, and resolves when it has, or has had its time. The caller kills what is left. */
export async function letEnd(leader: Leader, { loginLock }: Pick<Start, 'loginLock'>): Promise<void> {
  // Windows has no way to ask, and elsewhere an agent that is asked may not finish its renewal either.
  if (loginLock) await bearWith(() => leader.isRunning() && existsSync(loginLock))
  leader.askToEnd()
  // The leader may be a launcher, which goes at once and leaves the agent to finish.
  await bearWith(async () => leader.isRunning() || groupIsRunning(leader.pid))
}

/** The same for the agent of an engine that has died. Only its tag is known. */
export async function letTaggedEnd(tag: string): Promise<void> {
  signalEach(await taggedProcesses(tag), 'SIGTERM')
  await bearWith(async () => (await taggedProcesses(tag)).length > 0)
}
