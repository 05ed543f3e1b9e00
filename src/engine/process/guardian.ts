import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { GRACE_MS } from './ending'
import { TAG } from './processes'
import { isWindows } from './windows'

/**
 * Waits for its input to close. Then it asks the last groups that it was told of to end, and on Linux all that we
 * tagged. It kills what is left after their time of grace.
 */
// Not translated: a shell script.
const SCRIPT = `
while read -r line; do groups=$line; done
left() {
  for group in $groups; do kill -s 0 -- "$group" && echo "$group"; done
  grep -lsz "^$1" /proc/[0-9]*/environ | cut -d / -f 3
}
kill -s TERM -- $(left "$1")
tenths=0
while [ -n "$(left "$1")" ] && [ $((tenths += 1)) -le ${GRACE_MS / 100} ]; do sleep 0.1; done
kill -s KILL -- $(left "$1")`

/** A headless agent has no terminal to hang up on it. If Skillwalk is killed, this keeps it from spending on. */
export class Guardian {
  private readonly groups = new Set<number>()
  private readonly shell: ChildProcess | null

  constructor() {
    const args = ['-c', SCRIPT, 'skillwalk-guardian', `${TAG}=${process.pid}-`]
    const options = { detached: true, env: { PATH: '/usr/bin:/bin' } }
    this.shell = isWindows() ? null : spawn('/bin/sh', args, { ...options, stdio: ['pipe', 'ignore', 'ignore'] })
    // Without it the attempts still run, and the next launch clears up after a crash.
    this.shell?.on('error', () => undefined).stdin?.on('error', () => undefined)
  }

  /** Returns the function to call once the group has ended. */
  watch(pid: number): () => void {
    const tell = (): void => void this.shell?.stdin?.write(`${[...this.groups].map((group) => -group).join(' ')}\n`)
    this.groups.add(pid)
    tell()
    return () => void (this.groups.delete(pid) && tell())
  }

  async dismiss(): Promise<void> {
    if (this.shell?.kill('SIGKILL')) await once(this.shell, 'exit')
  }
}
