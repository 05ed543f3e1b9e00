import type { Failure, Observation } from '../../../domain/model/evidence'
import { phrase } from '../../../messages/phrase'
import type { Request } from '../agent'
import { endedEarly, inSubagent, type Named } from '../failures'
import { Instructions } from '../instructions'
import type { Ledger } from '../ledger'
import { requiredAmong, serversFailed } from '../mcp'
import { listed } from '../skill-list'
import { isSamePath } from '../spelling'
import { loadedFolderIn } from './calls'
import { entriesIn, isMain, offers, Requests, textsIn, type Exchange } from './requests'

/** Sets the transcript against what the model was really sent, and what it answered. */
export class Audit {
  /** How many of the logged requests were answered. */
  count = 0
  private readonly requests: Requests
  private readonly instructions: Instructions
  private first: Observation[] | undefined
  private hasLoaded = false
  /** It asks the model to go on after a cut, but the pieces need not make up the reply that was meant. */
  private readonly cuts = new Map<'main' | 'subagent', Failure>()

  constructor(
    private readonly cli: Named,
    private readonly request: Pick<Request, 'skill' | 'requiredServers'>,
    private readonly servers: readonly string[],
    private readonly ledger: Ledger,
  ) {
    this.requests = new Requests(request.skill)
    this.instructions = new Instructions(request.skill)
  }

  read(): void {
    for (const exchange of this.requests.read()) {
      if (exchange?.response !== null) this.count += 1
      if (exchange) this.check(exchange)
      else this.ledger.doubt(phrase('doubt.record-format', { kind: 'request' }))
    }
  }

  /** What the first request shows, given once. */
  takeFirst(): Observation[] {
    if (!this.first) this.read()
    return this.first?.splice(0) ?? []
  }

  loaded(): void {
    this.hasLoaded = true
    this.ledger.settle('load')
  }

  /** Call it as a turn ends, with the number of answers that the transcript has told of. */
  close(answers: number): Failure | undefined {
    if (!this.first) this.ledger.doubt(phrase('doubt.list-format'))
    if (this.count < answers) this.ledger.doubt(phrase('doubt.unexplained-tokens'))
    const cut = this.cuts.get('main') ?? this.cuts.get('subagent')
    this.cuts.clear()
    return cut
  }

  private opening(exchange: Exchange): Observation[] {
    const { skill, requiredServers } = this.request
    const entries = entriesIn(exchange)
    if (!entries) this.ledger.doubt(phrase('doubt.list-format'))
    const toolsOf = (server: string): RegExp => new RegExp(`^mcp__${server.replace(/\W/g, '.')}__`)
    const silent = requiredAmong(this.servers, requiredServers).filter((server) => !offers(exchange, toolsOf(server)))
    return [...serversFailed(silent, requiredServers), ...(entries ? [listed(entries, skill)] : [])]
  }

  private holdsSkill(exchange: Exchange): boolean {
    const isStaged = (text: string): boolean => isSamePath(this.request.skill.folder, loadedFolderIn(text) ?? '')
    const results = textsIn(exchange, 'tool')
    return results.some((text) => (loadedFolderIn(text) ? isStaged(text) : this.instructions.areIn(text)))
  }

  private check(exchange: Exchange): void {
    const { promptId } = exchange.context
    const who = isMain(promptId) ? 'main' : promptId.includes('#') ? 'subagent' : null
    if (who === null) return
    if (who === 'main') this.first ??= this.opening(exchange)
    if (!this.hasLoaded && this.holdsSkill(exchange)) this.ledger.expect('load', phrase('doubt.unknown-load'))
    const [{ finish_reason: reason, message } = { message: { tool_calls: [] } }] = exchange.response?.choices ?? []
    const cut = endedEarly(this.cli, reason)
    if (cut) this.cuts.set(who, who === 'main' ? cut : inSubagent(cut))
    // What came before a call is no part of the reply.
    else if (message.tool_calls.length > 0) this.cuts.delete(who)
    for (const tool of cut ? [] : message.tool_calls)
      this.ledger.expect(`tool ${tool}`, phrase('doubt.named-call-missing', { tool }))
  }
}
