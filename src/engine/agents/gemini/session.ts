import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { Tail } from '../../files/tail'
import type { Output, Place, Request } from '../agent'
import { Channels, filesOf, inTimeOrder } from '../channels'
import { apiFailure, brokeOff, cutShort, failed, NO_KEY, type Named } from '../failures'
import { entriesOf } from '../user-files'
import { finishReason, lastNotFound } from './telemetry'
import { Transcript } from './transcript'

/** The hook that ends a turn can fire before an API error is written, or before a hook of the user's is seen to refuse the end. */
const GRACE_MS = 1500
/** Telemetry is written in batches, and a request to another model may follow in the next. */
const TELEMETRY_MS = 5000
const NOT_LOGGED_IN = 41
const RETRYING = /^Attempt \d+ failed/
/** What shows that the model has answered. Some gateways count no tokens. */
const ANSWERS: readonly Observation['type'][] = ['usage', 'reply', 'tool-call']

const Start = z.object({ session_id: z.string(), transcript_path: z.string() })
const Result = z.object({
  type: z.literal('result'),
  status: z.string(),
  error: z.object({ message: z.string() }).optional(),
})

const Used = z.object({ type: z.literal('tool_use'), tool_name: z.string() })

/** As for an empty answer, whose result has no message. */
const Complaint = z.object({ type: z.literal('error'), message: z.string() })

export function systemPromptFile({ scratch }: Place): string {
  return join(scratch, 'system.md')
}

/** Follows a session's hooks, its transcript and those of its subagents. */
export class SessionReader {
  private readonly channels = new Channels(/^\{"\$set":/)
  private readonly transcript: Transcript
  private readonly stderr: Tail
  private start: z.infer<typeof Start> | undefined
  private result: z.infer<typeof Result> | undefined
  private complaint = ''
  private hasListed = false
  private looked = { at: Date.now(), wasNotFound: false }

  constructor(
    private readonly cli: Named,
    private readonly request: Request,
    servers: readonly string[],
    private readonly hasUserHooks: boolean,
  ) {
    this.stderr = new Tail(filesOf(request.skill).stderr)
    this.transcript = new Transcript(request, cli, servers)
  }

  /** Gemini writes its system prompt out when asked to, before it takes the first prompt. */
  private listing(): Observation[] {
    const { skill } = this.request
    if (this.hasListed || !existsSync(systemPromptFile(skill))) return []
    this.hasListed = true
    return this.transcript.ledger.listing(readFileSync(systemPromptFile(skill), 'utf8'))
  }

  /** Live, a 404 only makes it offer another model on its screen, which would wait there until the time is up. */
  private notFound(): Observation[] {
    const { at, wasNotFound } = this.looked
    if (this.hasListed || Date.now() - at < TELEMETRY_MS) return []
    const said = lastNotFound(this.request.skill)
    const isLasting = wasNotFound && said !== undefined
    this.looked = { at: isLasting ? Infinity : Date.now(), wasNotFound: said !== undefined }
    return isLasting ? failed(apiFailure(this.cli, said, '404')) : []
  }

  read(): Output {
    const { channels, transcript } = this
    const files = filesOf(this.request.skill)
    const hooks = channels.lines(files.hooks)
    for (const line of hooks) this.start = Start.safeParse(parseJson(line)).data ?? this.start
    for (const printed of channels.lines(files.stdout).map(parseJson)) {
      this.result = Result.safeParse(printed).data ?? this.result
      this.complaint = Complaint.safeParse(printed).data?.message ?? this.complaint
      const tool = Used.safeParse(printed).data?.tool_name
      if (tool) transcript.expectCall(tool)
    }
    if (!this.start) return { observations: [], raw: channels.takeRaw(), session: null }

    const { transcript_path: path, session_id: id } = this.start
    const main = channels.lines(path)
    const subagents = entriesOf(join(dirname(path), id)).map((each) => channels.lines(each))
    const observations = inTimeOrder([main, hooks], subagents)
      .flatMap(({ text, isSubagent }) => transcript.read(text, isSubagent))
      // By the model's first answer, the list that it was given is final.
      .flatMap((observation) => (ANSWERS.includes(observation.type) ? [...this.listing(), observation] : [observation]))
    if (this.stderr.read().some((line) => RETRYING.test(line))) observations.unshift({ type: 'api-retried' })
    if (this.request.mode === 'live')
      observations.push(...transcript.stopped(GRACE_MS, this.hasUserHooks), ...this.notFound())
    return { observations, raw: channels.takeRaw(), session: transcript.session }
  }

  conclude(exitCode: number | null): Observation[] {
    const { result, cli } = this
    this.result = undefined
    // It exits with the HTTP status, of which an exit code keeps the low byte.
    if (result?.error) return failed(apiFailure(cli, result.error.message, `${(exitCode ?? 0) + 256}`))
    if (result?.status === 'error' && this.complaint) return failed(apiFailure(cli, this.complaint))
    if (exitCode === NOT_LOGGED_IN) {
      return failed(apiFailure(cli, readFileSync(filesOf(this.request.skill).stderr, 'utf8'), NO_KEY))
    }
    if (result?.status !== 'success' || exitCode !== 0) return []
    const reason = finishReason(this.request.skill)
    if (reason === 'length') return failed(cutShort(cli))
    if (reason === 'content_filter') return failed(brokeOff(cli, reason))
    return this.transcript.ended()
  }
}
