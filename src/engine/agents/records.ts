import type { z } from 'zod'
import type { Failure, Observation } from '../../domain/model/evidence'
import { parseJson } from '../../domain/model/json'
import type { Phrase } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import { inSubagent, unreadable, type Named } from './failures'

/** Null when the record does not have the shape that it is known by. */
type Handler = (record: unknown, isSubagent: boolean) => Observation[] | null

export function on<Shape>(
  shape: z.ZodType<Shape>,
  handle: (record: Shape, isSubagent: boolean) => Observation[],
): Handler {
  return (record, isSubagent) => {
    const parsed = shape.safeParse(record)
    return parsed.success ? handle(parsed.data, isSubagent) : null
  }
}

/**
 * Hands each JSON line to the handler for its kind. An unknown kind is ignored. A known one in a new shape may have
 * hidden a load, so the turn can no longer count as completed.
 */
export class Records {
  private fault: Phrase | null = null
  private subagentFailure: Failure | null = null

  constructor(
    private readonly cli: Named,
    private readonly kindOf: (record: unknown) => string | undefined,
    private readonly handlers: Readonly<Record<string, Handler>>,
  ) {}

  read(line: string, isSubagent = false): Observation[] {
    const record = parseJson(line)
    if (record === undefined) this.fault = phrase('doubt.not-json')
    const kind = this.kindOf(record)
    if (kind === undefined || !Object.hasOwn(this.handlers, kind)) return []
    const observations = this.handlers[kind]?.(record, isSubagent)
    if (!observations) this.fault = phrase('doubt.record-format', { kind })
    return observations ?? []
  }

  subagentFailed(failure: Failure): Observation[] {
    this.subagentFailure ??= inSubagent(failure)
    return []
  }

  /** The end of a turn that the agent calls completed. `doubt` is the reader's own reason not to believe it. */
  completed(doubt: Phrase | false = false): Observation[] {
    const what = this.fault ?? doubt
    const failure = this.subagentFailure ?? (what ? unreadable(this.cli, what) : null)
    this.fault = this.subagentFailure = null
    return [{ type: 'turn-ended', failure }]
  }
}
