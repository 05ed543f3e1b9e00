import { join } from 'node:path'
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { phrase } from '../../../messages/phrase'
import type { Output, Request, Session } from '../agent'
import { beforeTurnEnd, Channels, filesOf } from '../channels'
import { apiFailure, NO_KEY, NO_RESPONSE, type Named } from '../failures'
import { Retries } from '../retries'
import { entriesOf } from '../user-files'
import { failureIn, unexplained } from './errors'
import { ownFolder } from './home'
import { Transcript } from './transcript'

/** A request's cost is written a moment after its answer. */
const STATS_MS = 1000
const LONGEST_PAUSE_MS = 10_000
/** Of its output, these are repeated by later lines, or by the extension's. */
const BULK = /^\{"kind":"(text|reasoning|tool_progress|turn_phase|stream_attempt|usage)"/

const Stat = z.object({
  ...{ model: z.string(), usage_source: z.string(), valuation_usd: z.coerce.number().optional() },
  ...{ prompt: z.number().default(0), completion: z.number().default(0) },
})
const Result = z.object({
  ...{ type: z.literal('result'), is_error: z.boolean() },
  ...{ result: z.string().default(''), error_code: z.string().optional() },
})
const Retrying = z.object({
  ...{ kind: z.literal('retrying'), retryAttempt: z.number() },
  recovery: z.object({
    ...{ phase: z.string().default(''), reason: z.string().default('') },
    ...{ next_attempt_at: z.number().default(0), waiting: z.boolean().optional() },
  }),
})
const Printed = z.object({ kind: z.literal('tool_result'), tool: z.object({ id: z.string(), name: z.string() }) })

/** Follows the extension's lines, the subagents' transcripts, the counts of tokens, and a headless run's own output. */
export class SessionReader {
  private readonly channels = new Channels(BULK)
  private readonly retries = new Retries()
  private readonly transcript: Transcript
  private readonly home: string
  private result: z.infer<typeof Result> | undefined
  private session: Session | null = null
  private counted = 0
  private hasUnpricedRequest = false
  private printedCalls = 0
  private tappedCalls = 0

  /** `chosen` stands until Reasonix names the model, which it does only with the first answer. */
  constructor(
    private readonly cli: Named,
    private readonly request: Request,
    private readonly chosen: Session,
    hangsInSubagents: boolean,
  ) {
    this.home = ownFolder(request.skill)
    const linesOf = (reference: string): string[] =>
      entriesOf(join(this.home, 'projects')).flatMap((project) =>
        this.channels.lines(join(project, 'sessions', 'subagents', `${reference}.jsonl`)),
      )
    this.transcript = new Transcript(request, cli, linesOf, hangsInSubagents)
  }

  /** Headless, it passes on the API's own name for the error. Where that names no cause, status.ts finds one. */
  private retried({ retryAttempt: retry, recovery }: z.infer<typeof Retrying>): Observation[] {
    const { phase, reason, next_attempt_at: nextAt, waiting } = recovery
    const named = apiFailure(this.cli, reason || phase, phase === 'connect' ? NO_RESPONSE : '')
    // With other faults it gives up by itself, and then says more.
    if (phase !== 'headers' && phase !== 'connect') return [{ type: 'api-retried' }]
    if (named.cause !== 'api-error' || named.fault) return this.retries.announced(named, retry)
    // The API has asked for a pause, which the subagent would have to keep too.
    const isPaused = !waiting && nextAt - Date.now() > LONGEST_PAUSE_MS
    return isPaused ? this.transcript.broke(unexplained(this.cli)) : [{ type: 'api-retried' }]
  }

  private printed(line: string): Observation[] {
    const record = parseJson(line)
    if (record === undefined) this.transcript.calls.ledger.doubt(phrase('doubt.not-json'))
    this.result = Result.safeParse(record).data ?? this.result
    if (Printed.safeParse(record).success) this.printedCalls += 1
    const retrying = Retrying.safeParse(record).data
    return retrying ? this.retried(retrying) : []
  }

  /** The extension sees the tokens of the conversation itself, but no subagent's, and no price. */
  private spent(line: string): Observation[] {
    const stat = Stat.safeParse(parseJson(line)).data
    if (!stat) return []
    const { model, usage_source: source, prompt: inputTokens, completion: outputTokens, valuation_usd: usd } = stat
    const isOwn = source === 'executor'
    if (isOwn) this.session = { ...this.chosen, model }
    if (isOwn && inputTokens + outputTokens > 0) this.counted += 1
    // A second model that plans has tools too, and nothing shows what it called.
    if (source === 'planner') this.transcript.calls.ledger.doubt(phrase('doubt.unexplained-tokens'))
    // A cost stands for all the usage before it, which it no longer can once a request has had no price.
    this.hasUnpricedRequest ||= !usd && inputTokens + outputTokens > 0
    return [
      ...(isOwn || inputTokens + outputTokens === 0 ? [] : [{ type: 'usage', inputTokens, outputTokens } as const]),
      ...(usd && !this.hasUnpricedRequest ? [{ type: 'cost', usd } as const] : []),
    ]
  }

  read(): Output {
    const { channels, transcript } = this
    const files = filesOf(this.request.skill)
    const tapped = channels.lines(files.hooks).flatMap((line) => transcript.read(line))
    if (tapped.length > 0) this.session ??= this.chosen
    this.tappedCalls += tapped.filter(({ type }) => type === 'tool-result').length
    const stats = entriesOf(join(this.home, 'stats')).filter((path) => path.endsWith('.jsonl'))
    const spent = stats.flatMap((path) => channels.lines(path)).flatMap((line) => this.spent(line))
    const printed = channels.lines(files.stdout).flatMap((line) => this.printed(line))
    const { stoppedAt } = transcript
    const isOver = stoppedAt !== null && (this.counted >= transcript.counted || Date.now() - stoppedAt > STATS_MS)
    const observations = [...beforeTurnEnd(tapped, spent), ...printed]
    return {
      observations: [...observations, ...(isOver ? transcript.ended() : [])],
      ...{ raw: channels.takeRaw(), session: this.session },
    }
  }

  conclude(exitCode: number | null): Observation[] {
    const { result, transcript, cli } = this
    this.result = undefined
    if (result?.is_error)
      return transcript.broke(failureIn(cli, result.result, result.error_code === 'missing_credential' ? NO_KEY : ''))
    if (!result || exitCode !== 0) return []
    // Its own output is a second word on the calls that were made.
    if (this.printedCalls > this.tappedCalls) transcript.calls.ledger.doubt(phrase('doubt.call-missing'))
    this.printedCalls = this.tappedCalls = 0
    return transcript.ended()
  }
}
