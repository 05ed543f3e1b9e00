import { z } from 'zod'
import type { Failure, Observation } from '../../../domain/model/evidence'
import { apiFailure, failed, inSubagent, type Named } from '../failures'
import { Retries } from '../retries'
import { isMain } from './requests'

const Common = z.object({ prompt_id: z.string(), subagent_id: z.string().optional() })
export const ApiEvent = z.discriminatedUnion('event.name', [
  Common.extend({
    'event.name': z.literal('qwen-code.api_response'),
    ...{ input_token_count: z.number(), output_token_count: z.number(), total_token_count: z.number() },
  }),
  Common.extend({
    'event.name': z.literal('qwen-code.api_error'),
    ...{ error_message: z.string(), status_code: z.unknown().optional() },
  }),
])
type ApiEvent = z.infer<typeof ApiEvent>

/** About 20 seconds. Live, it would go on for minutes with nothing on its screen. */
const MOST_LIVE_TRIES = 5
const MAIN = ''

/** Follows the requests to the model. Qwen Code announces no retry, so one shows only as another try after a failure. */
export class Tries {
  /** How many were answered. */
  count = 0
  /** By subagent: the request that is failing. */
  private readonly failing = new Map<string, { tries: number; failure: Failure; retries: Retries }>()

  constructor(
    private readonly cli: Named,
    private readonly isLive: boolean,
  ) {}

  /** Its last word on an error may lack the status. */
  get failure(): Failure | undefined {
    return this.failing.get(MAIN)?.failure
  }

  /** Ends the turn's account. Returns the failures that subagents did not get past. */
  close(): Failure[] {
    const failures = [...this.failing].flatMap(([who, { failure }]) => (who === MAIN ? [] : [failure]))
    this.failing.clear()
    return failures
  }

  ended(event: ApiEvent): Observation[] {
    const who = event.subagent_id ?? (isMain(event.prompt_id) ? MAIN : null)
    if (event['event.name'] === 'qwen-code.api_error') return who === null ? [] : this.failed(who, event)
    this.count += 1
    const { input_token_count: inputTokens, output_token_count: output, total_token_count: total } = event
    // The total has its thoughts too, but a gateway may give none.
    const outputTokens = Math.max(output, total - inputTokens)
    return [
      ...(who !== null && this.failing.delete(who) ? [{ type: 'api-retried' } as const] : []),
      ...(inputTokens + outputTokens > 0 ? [{ type: 'usage', inputTokens, outputTokens } as const] : []),
    ]
  }

  private failed(who: string, event: Extract<ApiEvent, { error_message: string }>): Observation[] {
    const status = typeof event.status_code === 'number' ? `${event.status_code}` : ''
    const failure = apiFailure(this.cli, event.error_message, status)
    const { tries: before = 0, retries = new Retries() } = this.failing.get(who) ?? {}
    const tries = before + 1
    this.failing.set(who, { tries, failure, retries })
    const own = who === MAIN ? failure : inSubagent(failure)
    const announced = retries.announced(own, tries)
    if (tries === 1) return []
    if (!this.isLive) return announced
    return tries >= MOST_LIVE_TRIES ? failed(own) : [{ type: 'api-retried' }]
  }
}
