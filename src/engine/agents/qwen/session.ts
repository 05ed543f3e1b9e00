import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import type { Output, Request } from '../agent'
import { Channels, filesOf, inTimeOrder } from '../channels'
import type { Named } from '../failures'
import { entriesOf } from '../user-files'
import { Transcript } from './transcript'

/** The hook that ends a turn can fire before the reply is written, or before another hook is seen to refuse the end. */
const GRACE_MS = 1500
/** The stream's copies of what the transcript holds, and snapshots of the files that were edited. */
const BULK = /^\{"type":"(user|assistant)","uuid"|^\{[^{]*"subtype":"(attribution|file_history)_snapshot"/

const Start = z.object({ hook_event_name: z.literal('SessionStart'), transcript_path: z.string() })
const Result = z.object({
  type: z.literal('result'),
  is_error: z.boolean(),
  subtype: z.string(),
  error: z.object({ message: z.string() }).optional(),
})

/** Follows a session's hooks, its transcript and those of its subagents. */
export class SessionReader {
  private readonly channels = new Channels(BULK)
  private readonly transcript: Transcript
  private path: string | undefined
  private result: z.infer<typeof Result> | undefined

  constructor(
    cli: Named,
    private readonly request: Request,
    servers: readonly string[],
    private readonly hasOtherHooks: boolean,
  ) {
    this.transcript = new Transcript(cli, request, servers)
  }

  private transcripts(): { main: string[]; subagents: string[][] } {
    const { channels, path } = this
    if (!path) return { main: [], subagents: [] }
    const main = channels.lines(path)
    const others = entriesOf(join(dirname(dirname(path)), 'subagents', basename(path, '.jsonl')))
    return { main, subagents: others.filter((each) => each.endsWith('.jsonl')).map((each) => channels.lines(each)) }
  }

  private hooks(): string[] {
    const lines = this.channels.lines(filesOf(this.request.skill).hooks)
    for (const line of lines) this.path = Start.safeParse(parseJson(line)).data?.transcript_path ?? this.path
    return lines
  }

  read(): Output {
    const { channels, transcript, request } = this
    for (const line of channels.lines(filesOf(request.skill).stdout)) {
      const printed = parseJson(line)
      if (printed === undefined) transcript.garbled(line)
      this.result = Result.safeParse(printed).data ?? this.result
    }
    const earlier = this.hooks()
    const { main, subagents } = this.transcripts()
    // Once more, so that no answer is read before the hook that has its prompt.
    const lines = inTimeOrder([[...earlier, ...this.hooks()], main], subagents)
    const observations = lines.flatMap(({ text, isSubagent }) => transcript.read(text, isSubagent))
    if (request.mode === 'live') observations.push(...transcript.stopped(GRACE_MS, this.hasOtherHooks))
    return { observations, raw: channels.takeRaw(), session: transcript.session }
  }

  conclude(exitCode: number | null): Observation[] {
    const { result, transcript } = this
    this.result = undefined
    if (result?.is_error) return transcript.failed(result.error?.message ?? result.subtype)
    return result && exitCode === 0 ? transcript.ended() : []
  }
}
