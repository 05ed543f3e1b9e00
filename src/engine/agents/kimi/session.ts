import { basename, join } from 'node:path'
import type { Observation } from '../../../domain/model/evidence'
import { endOf, Tail } from '../../files/tail'
import type { Output, Request } from '../agent'
import { Channels, filesOf, inTimeOrder } from '../channels'
import { failed, noLogin, type Named } from '../failures'
import { serversFailed } from '../mcp'
import { ownFolder } from './home'
import { logsOf, NO_LOGIN } from './listing'
import type { Transcript } from './transcript'

/** Its tools' descriptions, its counts of the context, and a second copy of each message. */
const BULK =
  /^\{"type":"(llm\.tools_snapshot|token_counting\.)|"type":"agent\.message\.appended","time":\d+,"kind":"event"\}$/
/** One that had started, and then died, shows in the call that it fails. */
const SERVER_FAILED = /mcp server unavailable +server=(\S+) (?!.*closed unexpectedly)/
const LAST_BYTES = 4000

const timeOf = (line: string): number => Number(/"time":(\d+)[^{]*$/.exec(line)?.[1])

/** Follows the files that Kimi Code writes during an attempt. */
export class SessionReader {
  private readonly channels = new Channels(BULK)
  private readonly log: Tail

  constructor(
    private readonly cli: Named,
    private readonly request: Request,
    private readonly transcript: Transcript,
  ) {
    this.log = new Tail(join(ownFolder(request.skill), 'logs/kimi-code.log'))
  }

  /** The name of the folder that has its conversation. */
  get sessionId(): string {
    return basename(join(logsOf(this.request.skill).main[0] ?? '', '../../..'))
  }

  read(): Output {
    const { channels, transcript, request } = this
    const { main, subagents } = logsOf(request.skill)
    const linesOf = (paths: readonly string[]): string[][] => paths.map((path) => channels.lines(path))
    const lines = inTimeOrder(linesOf(main), linesOf(subagents), timeOf)
    const servers = this.log.read().flatMap((line) => SERVER_FAILED.exec(line)?.[1] ?? [])
    const observations = [
      ...serversFailed(servers, request.requiredServers),
      ...lines.flatMap(({ text, isSubagent }) => transcript.read(text, isSubagent)),
    ]
    return { observations, raw: channels.takeRaw(), session: transcript.session }
  }

  /** With no login it exits before it begins a turn. */
  conclude(exitCode: number | null): Observation[] {
    if (exitCode === 0) return this.transcript.leftOver()
    const [said] = NO_LOGIN.exec(endOf(filesOf(this.request.skill).stderr, LAST_BYTES)) ?? []
    return said ? failed(noLogin(this.cli, said)) : []
  }
}
