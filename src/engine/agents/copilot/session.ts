import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { INTERRUPTED } from '../../../messages/outcome'
import { endOf, Tail } from '../../files/tail'
import type { Output, Request } from '../agent'
import { beforeTurnEnd, Channels, filesOf } from '../channels'
import { apiFailure, failed, NO_RESPONSE, noLogin, type Named } from '../failures'
import { serversFailed } from '../mcp'
import { Retries } from '../retries'
import { entriesOf } from '../user-files'
import { homeIn } from './home'
import { Transcript } from './transcript'

/** Its output repeats the transcript. Only there does it tell of retries, of servers and of how the turn went. */
const REPEATED = /^\{"type":"(?!result"|model\.call_f(ailure|inal_result)"|session\.mcp_server_status_changed")/
const NO_LOGIN = /^.*(no authentication|not (authenticated|logged in)|requires a .*provider).*$/im
const SERVER_FAILED = /MCP server connection failed \{"server_name":"(.*?)"/
const STDERR_BYTES = 4000

const printed = <Data>(type: string, data: z.ZodType<Data>): z.ZodType<{ data: Data }> =>
  z.object({ type: z.literal(type), data })
const Result = z.object({ type: z.literal('result'), exitCode: z.number() })
const Answer = printed('model.call_final_result', z.object({ result: z.literal('success') }))
const Fault = printed(
  'model.call_failure',
  z.object({ statusCode: z.number().nullish(), errorMessage: z.string().default('') }),
)
const Server = printed(
  'session.mcp_server_status_changed',
  z.object({ serverName: z.string(), status: z.enum(['failed', 'needs-auth']) }),
)

/** Follows a session's transcript, and what Copilot CLI prints or logs beside it. */
export class SessionReader {
  sessionId = ''
  private channels = new Channels()
  private readonly output = new Channels(REPEATED)
  private readonly transcript: Transcript
  private readonly retries = new Retries()
  private readonly logs = new Map<string, Tail>()
  private readonly sizes = new Map<string, number>()
  private readonly ids = new Set<string>()
  private readonly failedServers = new Set<string>()
  private faults = 0
  private hasSucceeded = false

  constructor(
    private readonly cli: Named,
    private readonly request: Request,
  ) {
    this.transcript = new Transcript(request, cli)
  }

  /** A prompt that the tester takes back is cut from the file, with no other sign. */
  private isRewound(path: string): boolean {
    const [before = 0, now] = [this.sizes.get(path), statSync(path, { throwIfNoEntry: false })?.size ?? 0]
    this.sizes.set(path, now)
    return now < before
  }

  private unread(lines: readonly string[]): string[] {
    return lines.filter((line) => {
      const id = /"id":"([\w-]+)","timestamp"/.exec(line.slice(-300))?.[1]
      return id === undefined || this.ids.size < this.ids.add(id).size
    })
  }

  private events(): Observation[] {
    const sessions = entriesOf(join(homeIn(this.request.skill), 'session-state'))
    const paths = sessions.map((folder) => join(folder, 'events.jsonl')).filter((path) => existsSync(path))
    this.sessionId ||= basename(dirname(paths[0] ?? '')).replace('.', '')
    const isRewound = paths.filter((path) => this.isRewound(path)).length > 0
    if (isRewound) this.channels = new Channels()
    const ending = isRewound ? this.transcript.broken(INTERRUPTED) : []
    const lines = paths.flatMap((path) => this.channels.lines(path, (all) => this.unread(all)))
    return [...ending, ...lines.flatMap((line) => this.transcript.read(line))]
  }

  private serverFailed(name: string | undefined): Observation[] {
    if (name === undefined || this.failedServers.has(name)) return []
    this.failedServers.add(name)
    return serversFailed([name], this.request.requiredServers)
  }

  private fromOutput(line: string): Observation[] {
    const record = parseJson(line)
    this.hasSucceeded ||= Result.safeParse(record).data?.exitCode === 0
    if (Answer.safeParse(record).success) this.faults = 0
    const fault = Fault.safeParse(record).data?.data
    if (!fault) return this.serverFailed(Server.safeParse(record).data?.data.serverName)
    const { statusCode: status, errorMessage } = fault
    // It gives up on any other refusal at once, and says so in the transcript.
    if (status && status >= 400 && status < 500 && status !== 429) return []
    const failure = apiFailure(this.cli, errorMessage, status ? `${status}` : NO_RESPONSE)
    return this.retries.announced(failure, (this.faults += 1))
  }

  /** Live, only its screen and its log name a server that failed. */
  private fromLogs(): Observation[] {
    const { mode, skill, requiredServers = [] } = this.request
    if (mode !== 'live' || requiredServers.length === 0) return []
    for (const path of entriesOf(join(homeIn(skill), 'logs')))
      if (path.endsWith('.log') && !this.logs.has(path)) this.logs.set(path, new Tail(path))
    const lines = [...this.logs.values()].flatMap((log) => log.read())
    return lines.flatMap((line) => this.serverFailed(SERVER_FAILED.exec(line)?.[1]))
  }

  read(): Output {
    const beside = [
      ...this.output.lines(filesOf(this.request.skill).stdout).flatMap((line) => this.fromOutput(line)),
      ...this.fromLogs(),
    ]
    const observations = beforeTurnEnd(this.events(), beside)
    return { observations, raw: this.channels.takeRaw() + this.output.takeRaw(), session: this.transcript.session }
  }

  conclude(exitCode: number | null): Observation[] {
    const { hasSucceeded } = this
    this.hasSucceeded = false
    if (hasSucceeded && exitCode === 0) return this.transcript.ended()
    const { stderr } = filesOf(this.request.skill)
    const said = existsSync(stderr) ? NO_LOGIN.exec(stripVTControlCharacters(endOf(stderr, STDERR_BYTES))) : null
    return said ? failed(noLogin(this.cli, said[0])) : []
  }
}
