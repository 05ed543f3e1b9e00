import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { Tail } from '../../files/tail'
import type { Output, Place } from '../agent'
import { Channels, filesOf, inTimeOrder } from '../channels'
import { apiFailure, failed, NO_RESPONSE, type Named } from '../failures'
import { serversFailed } from '../mcp'
import { Retries } from '../retries'
import { entriesOf } from '../user-files'
import { Chain } from './chain'
import { ownFolder } from './home'
import { Hook, Init, StreamEvent } from './records'
import type { ServerLog } from './server-log'
import type { Transcript } from './transcript'

/** Once the Stop hooks have let a turn end, its own end-of-turn record gets this long to follow. */
const STOP_GRACE_MS = 1500
/** A transcript that holds no reply this long after a turn has ended will never hold one. */
const SILENCE_MS = 10_000
/** Copies of whole requests, its own system prompt and tool definitions, and the stream's copies of what the transcript holds. */
const BULK =
  /^\{[^{]*("type":"api-request|"attachment":\{"type":"prompt_snapshot")|^\{"type":"(user|assistant)","message"/

/** Those of a workflow's agents lie deeper. */
function subagentsOf(transcript: string): string[] {
  const folder = join(transcript.replace(/\.jsonl$/, ''), 'subagents')
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
  return paths.filter((path) => path.endsWith('.jsonl')).map((path) => join(folder, path))
}

/** Follows a session to its transcript, and those of its subagents: live by its hooks, and headless by its stream. */
export class SessionReader {
  private readonly channels = new Channels(BULK)
  private readonly chain = new Chain()
  private readonly retries = new Retries()
  /** With the lines that `channels` passes over. */
  private readonly wholeStream: Tail
  /** Only a headless session has one here, from its stream. */
  private id: string | null = null
  private model: string | undefined
  private path: string | undefined
  private spent = 0
  private stoppedAt: number | null = null
  private result: Extract<StreamEvent, { type: 'result' }> | null = null

  constructor(
    private readonly cli: Named,
    private readonly place: Place,
    private readonly transcript: Transcript | undefined,
    private readonly serverLog: ServerLog | null,
  ) {
    this.wholeStream = new Tail(filesOf(place).stdout)
  }

  private readStream(): Observation[] {
    const accounts = this.transcript?.accounts
    if (accounts) for (const line of this.wholeStream.read()) accounts.streamed(line)
    return this.channels.lines(filesOf(this.place).stdout).flatMap((line) => {
      const json = parseJson(line)
      // A parse that fails is slow, and all lines but one would.
      const init = line.includes('"init"') ? Init.safeParse(json).data : undefined
      if (init) {
        ;[this.id, this.model] = [init.session_id, init.model]
        const down = init.mcp_servers.filter(({ status }) => /^(failed|needs-auth)$/.test(status))
        return serversFailed(
          down.map(({ name }) => name),
          this.transcript?.requiredServers,
        )
      }
      const event = StreamEvent.safeParse(json).data
      if (event?.type === 'result') this.result = event
      if (event?.type !== 'system') return []
      const failure = event.error_status
        ? apiFailure(this.cli, `${event.error_status}, ${event.error}`)
        : apiFailure(this.cli, event.error, NO_RESPONSE)
      return this.retries.announced(failure, event.attempt, event.retry_delay_ms)
    })
  }

  private findTranscript(): string | undefined {
    if (!this.id) return undefined
    const paths = entriesOf(join(ownFolder(this.place), 'projects')).map((folder) => join(folder, `${this.id}.jsonl`))
    return paths.find((path) => existsSync(path))
  }

  read(): Output {
    const { channels, transcript } = this
    const streamed = this.readStream()
    let session: Output['session'] = this.id ? { model: this.model } : null
    const hookLines = channels.lines(filesOf(this.place).hooks)
    for (const hook of hookLines.flatMap((line) => Hook.safeParse(parseJson(line)).data ?? [])) {
      if (hook.hook_event_name === 'SessionStart') {
        this.path = hook.transcript_path
        session = { model: hook.model }
      }
      if (hook.hook_event_name === 'PermissionRequest') transcript?.permissionRequested(hook)
      if (hook.hook_event_name === 'Stop') this.stoppedAt = hook.background_tasks.length === 0 ? Date.now() : null
    }
    this.path ??= this.findTranscript()
    if (!transcript || !this.path) return { observations: streamed, raw: channels.takeRaw(), session }

    const main = channels.lines(this.path, (lines) => (this.id ? lines : this.chain.inOrder(lines)))
    const subagents = subagentsOf(this.path).map((path) => channels.lines(path))
    const observations = [
      ...inTimeOrder([main], subagents).flatMap(({ text, isSubagent }) => transcript.read(text, isSubagent)),
      ...transcript.openQuestions(),
      ...streamed,
    ]
    if (observations.some(({ type }) => type === 'turn-ended')) this.stoppedAt = null
    // A hook of the user's may take a while, and may then refuse to let the turn end.
    if (this.stoppedAt !== null && transcript.session && !transcript.isStopping) this.stoppedAt = Date.now()
    if (this.stoppedAt !== null && Date.now() - this.stoppedAt > (transcript.session ? STOP_GRACE_MS : SILENCE_MS)) {
      this.stoppedAt = null
      observations.push(...transcript.ended())
    }
    return {
      observations: this.serverLog?.release(observations, transcript.pendingServers) ?? observations,
      raw: channels.takeRaw(),
      session: transcript.session ?? session,
    }
  }

  /** With a subagent in the background it prints several results, so only the exit shows which was the last. */
  conclude(exitCode: number | null): Observation[] {
    const { result, transcript } = this
    this.result = null
    if (!result || !transcript) return []
    // A resumed session reports what all its turns have cost.
    const usd = (result.total_cost_usd ?? 0) - this.spent
    const cost = transcript.tokens.ofSession(result)
    // Older versions do not say so, but they too have prices only for Claude.
    const isGuessed = Object.entries(result.modelUsage).some(([model, { costBasis }]) =>
      costBasis ? costBasis === 'unknown' : !/claude/i.test(model),
    )
    if (usd > 0) cost.push({ type: 'cost', usd, ...(isGuessed && { isGuessed }) })
    this.spent += Math.max(0, usd)
    if (result.is_error) return [...cost, ...failed(apiFailure(this.cli, result.result ?? result.subtype))]
    return exitCode === 0 ? [...cost, ...transcript.ended()] : []
  }
}
