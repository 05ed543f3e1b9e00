import { join } from 'node:path'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import type { Output, Place } from '../agent'
import { Channels, filesOf, inTimeOrder } from '../channels'
import { apiFailure, failed, type Named } from '../failures'
import { serversFailed } from '../mcp'
import { Retries } from '../retries'
import { entriesOf } from '../user-files'
import { Hook, Init, StreamEvent } from './records'
import type { ServerLog } from './server-log'
import type { Transcript } from './transcript'

/** Once the Stop hooks have let a turn end, its own end-of-turn record gets this long to follow. */
const STOP_GRACE_MS = 1500
/** Copies of whole requests, its own system prompt and tool definitions, and the stream's copies of what the transcript holds. */
const BULK =
  /^\{[^{]*("type":"api-request|"attachment":\{"type":"prompt_snapshot")|^\{"type":"(user|assistant)","message"/

/** Follows a session's hooks to its transcript, and those of its subagents. Headless, its stream tells how it ended. */
export class SessionReader {
  private readonly channels = new Channels(BULK)
  private readonly retries = new Retries()
  private path: string | null = null
  private spent = 0
  private stoppedAt: number | null = null
  private result: Extract<StreamEvent, { type: 'result' }> | null = null

  constructor(
    private readonly cli: Named,
    private readonly place: Place,
    private readonly transcript: Transcript | undefined,
    private readonly serverLog: ServerLog | null,
  ) {}

  private readStream(): Observation[] {
    return this.channels.lines(filesOf(this.place).stdout).flatMap((line) => {
      const json = parseJson(line)
      // A parse that fails is slow, and all lines but one would.
      const init = line.includes('"init"') ? Init.safeParse(json).data : undefined
      const down = init?.mcp_servers.filter(({ status }) => /^(failed|needs-auth)$/.test(status))
      if (down)
        return serversFailed(
          down.map(({ name }) => name),
          this.transcript?.requiredServers,
        )
      const event = StreamEvent.safeParse(json).data
      if (event?.type === 'result') this.result = event
      if (event?.type !== 'system') return []
      const failure = apiFailure(this.cli, `${event.error_status ?? 'No answer'}, ${event.error}`)
      return this.retries.announced(failure, event.attempt, event.retry_delay_ms)
    })
  }

  read(): Output {
    const { channels, transcript } = this
    let session: Output['session'] = null
    const hookLines = channels.lines(filesOf(this.place).hooks)
    for (const hook of hookLines.flatMap((line) => Hook.safeParse(parseJson(line)).data ?? [])) {
      if (hook.hook_event_name === 'SessionStart') {
        this.path = hook.transcript_path
        session = { model: hook.model }
      }
      if (hook.hook_event_name === 'PermissionRequest') transcript?.permissionRequested(hook.tool_name ?? '')
      if (hook.hook_event_name === 'Stop') this.stoppedAt = hook.background_tasks.length === 0 ? Date.now() : null
    }
    if (!transcript || !this.path) return { observations: this.readStream(), raw: channels.takeRaw(), session }

    const main = channels.lines(this.path)
    const subagents = entriesOf(join(this.path.replace(/\.jsonl$/, ''), 'subagents'))
      .filter((path) => path.endsWith('.jsonl'))
      .map((path) => channels.lines(path))
    const observations = [
      ...inTimeOrder([main], subagents).flatMap(({ text, isSubagent }) => transcript.read(text, isSubagent)),
      ...transcript.openQuestions(),
      ...this.readStream(),
    ]
    if (observations.some(({ type }) => type === 'turn-ended')) this.stoppedAt = null
    // A hook of the user's may take a while, and may then refuse to let the turn end.
    if (this.stoppedAt !== null && !transcript.isStopping) this.stoppedAt = Date.now()
    if (this.stoppedAt !== null && Date.now() - this.stoppedAt > STOP_GRACE_MS) {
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
    const cost: Observation[] = usd > 0 ? [{ type: 'cost', usd }] : []
    this.spent += Math.max(0, usd)
    if (result.is_error) return [...cost, ...failed(apiFailure(this.cli, result.result ?? result.subtype))]
    return exitCode === 0 ? [...cost, ...transcript.ended()] : []
  }
}
