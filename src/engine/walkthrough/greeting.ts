import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Refusal } from '../../domain/model/problem'
import type { PreparedAgent } from '../attempts/prepared-agent'
import { Terminal, type Screen } from '../process/terminal'
import { createPlace, removePlace, tagOf, workspaceParent } from '../attempts/workspace'

const POLL_MS = 30

/** Agents whose own start-up questions are known to be answered, as `path in parent`. */
const greeted = new Set<string>()

/** Starts the agent once in the workspaces' parent. The trust that it gets there covers every case. */
export async function greet(
  { cli, driver }: PreparedAgent,
  screen: Screen,
  signal: AbortSignal,
  onTerminal: (terminal: Terminal) => void,
): Promise<void> {
  const cwd = workspaceParent()
  if (!driver.launchIdle || greeted.has(`${cli.path} in ${cwd}`)) return
  const place = await createPlace()
  let terminal: Terminal | undefined
  try {
    const launch = driver.launchIdle(place)
    terminal = new Terminal(
      randomUUID(),
      { program: cli.path, args: launch.args, env: launch.env, cwd, tag: tagOf(place) },
      screen,
    )
    onTerminal(terminal)
    while (!launch.read().session) {
      const how = await Promise.race([terminal.exited, sleep(POLL_MS, null, { signal })])
      if (how) {
        throw new Refusal(
          `${cli.name} ${how} before it was ready.`,
          'Start again, and answer Yes if it asks whether to trust the workspace folder. It asks only once.',
        )
      }
    }
    greeted.add(`${cli.path} in ${cwd}`)
  } finally {
    await terminal?.end()
    await removePlace(place)
  }
}
