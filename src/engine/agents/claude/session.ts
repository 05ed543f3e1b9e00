import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Observation } from '../../../domain/evidence'
import type { Output } from '../agent'
import { Tail } from '../../tail'
import { parseJson } from '../../json'
import { Hook } from './records'
import type { Transcript } from './transcript'

/** The Stop hook fires before the transcript is written out. Its own end-of-turn record gets this long to follow. */
const STOP_GRACE_MS = 1500
/** Copies of whole requests: bulky, and no evidence. */
const REQUEST_COPY = /^\{[^{]*"type":"api-request/

/** Follows a session's hooks to its transcript, and those of its subagents. */
export class SessionReader {
  private readonly hooks: Tail
  private readonly tails = new Map<string, Tail>()
  private path: string | null = null
  private stoppedAt: number | null = null

  constructor(
    hooksFile: string,
    private readonly transcript: Transcript | null,
  ) {
    this.hooks = new Tail(hooksFile)
  }

  private linesOf(path: string): string[] {
    const tail = this.tails.get(path) ?? new Tail(path)
    this.tails.set(path, tail)
    return tail.read().filter((line) => !REQUEST_COPY.test(line))
  }

  private subagentLines(path: string): string[] {
    const folder = join(path.replace(/\.jsonl$/, ''), 'subagents')
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.jsonl')) : []
    return names.flatMap((name) => this.linesOf(join(folder, name)))
  }

  read(): Output {
    let session: Output['session'] = null
    const hookLines = this.hooks.read()
    for (const hook of hookLines.flatMap((line) => Hook.safeParse(parseJson(line)).data ?? [])) {
      if (hook.hook_event_name === 'SessionStart') {
        this.path = hook.transcript_path
        session = { model: hook.model ?? null }
      }
      if (hook.hook_event_name === 'PermissionRequest') this.transcript?.permissionRequested(hook.tool_name ?? '')
      if (hook.hook_event_name === 'Stop' && hook.background_tasks.length === 0) this.stoppedAt = Date.now()
    }
    const { transcript, path } = this
    if (!transcript || !path) return { observations: [], raw: '', session }

    const main = this.linesOf(path)
    const subagents = this.subagentLines(path)
    const read = (lines: string[], isSubagent: boolean): Observation[] =>
      lines.flatMap((line) => transcript.read(line, isSubagent))
    const own = read(main, false)
    // What a subagent did belongs before the end of the turn that waited for it.
    const end = own.findIndex(({ type }) => type === 'turn-ended')
    const observations = own.toSpliced(end < 0 ? own.length : end, 0, ...read(subagents, true))
    observations.push(...transcript.openQuestions())

    if (end >= 0) this.stoppedAt = null
    if (this.stoppedAt !== null && Date.now() - this.stoppedAt > STOP_GRACE_MS) {
      this.stoppedAt = null
      observations.push(...transcript.stopped())
    }
    return { observations, raw: [...hookLines, ...main, ...subagents].map((line) => `${line}\n`).join(''), session }
  }
}
