import { join } from 'node:path'
import type { Observation } from '../../../domain/model/evidence'
import { Tail } from '../../files/tail'
import type { Place } from '../agent'
import { requiredAmong, serversFailed } from '../mcp'

const ABOUT_SERVER =
  /^\S+ \[\w+\] MCP server "(.+?)":? (?:\w+ )?(Starting connection|Successfully connected|Connection failed|Authentication required)/
// Not translated: these are matched in Claude Code's log.
const [STARTING, CONNECTED] = ['Starting connection', 'Successfully connected']

/**
 * Live, Claude Code does not wait for its MCP servers, and after a turn's last request only its debug log tells whether
 * one started. So the end of a turn is held back until the log has told of each that the skill requires.
 */
export class ServerLog {
  readonly path: string
  private readonly tail: Tail
  /** By server, the last that the log said. */
  private readonly states = new Map<string, string>()
  private readonly held: Observation[] = []

  constructor(
    { scratch }: Place,
    private readonly required: readonly string[],
  ) {
    this.path = join(scratch, 'debug.log')
    this.tail = new Tail(this.path)
  }

  /** What need wait no longer, of these observations and earlier ones. The log may not yet know of `pending`. */
  release(observations: readonly Observation[], pending: readonly string[]): Observation[] {
    const { held, states, required } = this
    for (const server of pending) if (!states.has(server)) states.set(server, STARTING)
    for (const line of this.tail.read()) {
      const [, server, state] = ABOUT_SERVER.exec(line) ?? []
      if (server && state && states.get(server) !== CONNECTED) states.set(server, state)
    }
    held.push(...observations)
    const end = held.findIndex((each) => each.type === 'turn-ended' && !each.failure)
    if (end < 0) return held.splice(0)
    const down = requiredAmong([...states.keys()], required).filter((server) => states.get(server) !== CONNECTED)
    if (down.some((server) => states.get(server) === STARTING)) return held.splice(0, end)
    return held.splice(0).toSpliced(end, 0, ...serversFailed(down, required))
  }
}
