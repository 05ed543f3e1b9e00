import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { refusal } from '../../messages/problem'
import type { PreparedAgent } from '../attempts/prepared-agent'
import { Terminal, type Screen } from '../process/terminal'
import { createPlace, removePlace, tagOf } from '../attempts/workspace'

const POLL_MS = 30

/** Agents whose own start-up questions are known to be answered, by path. */
const greeted = new Set<string>()

/** Starts the agent once with no case, so that what it asks as it starts holds up no attempt. */
export async function greet(
  { cli, driver }: PreparedAgent,
  screen: Screen,
  signal: AbortSignal,
  onTerminal: (terminal: Terminal) => void,
): Promise<void> {
  if (!driver.launchIdle || greeted.has(cli.path)) return
  const place = await createPlace()
  let terminal: Terminal | undefined
  try {
    const launch = driver.launchIdle(place)
    const { args, env, loginLock } = launch
    terminal = new Terminal(
      randomUUID(),
      { program: cli.path, args, env, loginLock, cwd: place.workspace, tag: tagOf(place) },
      screen,
    )
    onTerminal(terminal)
    while (!launch.read().session) {
      const exit = await Promise.race([terminal.exited, sleep(POLL_MS, null, { signal })])
      if (exit) {
        throw refusal('walking.not-ready', { name: cli.name, exitCode: exit.code, signal: exit.signal ?? 'none' })
      }
    }
    // It may save its answers only as it exits.
    await terminal.end()
    launch.keepAnswers()
    greeted.add(cli.path)
  } finally {
    await terminal?.end()
    await removePlace(place)
  }
}
