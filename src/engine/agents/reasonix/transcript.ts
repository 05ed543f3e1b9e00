import { z } from 'zod'
import type { Failure, Observation } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { clip } from '../../../domain/model/words'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase, problem } from '../../../messages/phrase'
import type { Request } from '../agent'
import { apiFailure, endedEarly, failed, type Named } from '../failures'
import { grantOf } from '../grants'
import { on, Records } from '../records'
import { listed, type Entry } from '../skill-list'
import type { Call } from '../tool-use'
import { Calls, HEADING, ToolCall } from './calls'
import { failureIn, statusIn } from './errors'
import { NO_DESCRIPTION } from './loader'
import { canGrant } from './permissions'

const Kind = z.object({ tapped: z.string().optional(), event: z.string().optional() })
const Sent = z.object({ role: z.string(), content: z.string().default(''), tool_call_id: z.string().optional() })
const Response = z.object({
  text: z.string().default(''),
  calls: z.array(ToolCall).default([]),
  usage: z
    .object({ promptTokens: z.number(), completionTokens: z.number(), finishReason: z.string().optional() })
    .optional(),
})
const Called = ToolCall.omit({ id: true })
const Stop = z.object({
  ...{ lastAssistantText: z.string().default('') },
  ...{ error: z.string().optional(), isInterrupt: z.boolean().optional() },
})

/** After its third retry it waits a minute between tries, for ten minutes. */
const QUICK_RETRIES = 3
const READ_ONLY = /^read-only: *["']?true/m
/** What Reasonix puts before the user's words. */
const BLOCKS = /^(?:<([\w-]+)(?: [^>\n]*)?>\n[^]*?\n<\/\1>\s*)*/
const CATALOG = /^## Skills catalog\s+```\n([^]*?)\n```$/m
const ENTRY = /^- (\S+)(?: \[.*?\])?(?: — (.*))?$/gm
// Not translated: it is matched in a request.
const STEERED = 'Mid-turn steer queued by the user'

function entriesIn(catalog: string): Entry[] {
  return [...catalog.matchAll(ENTRY)].map(([text, name = '', told = '']) => {
    const isStandIn = told.startsWith(NO_DESCRIPTION.slice(0, 20))
    return { name, text, description: isStandIn ? '' : told }
  })
}

/** Turns what the extension writes, and a walkthrough's `Stop` hook, into evidence. */
export class Transcript {
  /** Live: when the turn ended well, if that is not yet reported. */
  stoppedAt: number | null = null
  /** How many of the model's answers had a count of tokens. */
  counted = 0
  readonly calls: Calls
  private readonly records: Records
  /** The calls of the model's last answer that have no result yet. */
  private open: { written: ToolCall; call: Call; hasSucceeded?: boolean }[] = []
  private running: Call | undefined
  private last: z.infer<typeof Response> | undefined
  /** It runs no call that was cut, and the model may then answer without the skill that it was asking for. */
  private cut: Failure | null = null
  private hasListed = false
  private isInTurn = false
  private asked = 0
  private retries = 0
  /** Why the request that it is retrying fails, once that is known. */
  private status: Failure | undefined

  /** With `hangsInSubagents`, a turn ends as soon as it would hang. */
  constructor(
    private readonly request: Pick<Request, 'skill' | 'guarded' | 'mode'>,
    private readonly cli: Named,
    linesOf: (reference: string) => readonly string[],
    private readonly hangsInSubagents = false,
  ) {
    this.calls = new Calls(request, { linesOf, failed: (said) => this.records.subagentFailed(apiFailure(cli, said)) })
    const kindOf = (record: unknown): string | undefined => {
      const known = Kind.safeParse(record).data
      return known?.tapped ?? known?.event
    }
    const openAs = ({ name, arguments: args }: z.infer<typeof Called>): Transcript['open'][number] | undefined =>
      this.open.find(
        (each) => each.written.name === name && each.written.arguments === args && !('hasSucceeded' in each),
      )
    this.records = new Records(cli, kindOf, {
      input: on(z.object({ text: z.string(), isMarked: z.boolean() }), ({ text, isMarked }) =>
        this.input(text, isMarked),
      ),
      request: on(z.object({ messages: z.array(Sent) }), ({ messages }) => this.sent(messages)),
      response: on(Response, (response) => this.answered(response)),
      begun: on(Called, (named) => this.begun(openAs(named)?.call)),
      ran: on(Called.extend({ isError: z.boolean().optional() }), (ran) => {
        Object.assign(openAs(ran) ?? {}, { hasSucceeded: !ran.isError })
        this.running = undefined
        return []
      }),
      approval_request: () => this.ask(),
      ask_request: () => this.ask(),
      prompt_answered: () => this.answers(1),
      retrying: () => {
        this.retries += 1
        // Headless, its own output tells of each retry.
        return this.givenUp() ?? (request.mode === 'live' ? [{ type: 'api-retried' }] : [])
      },
      status: on(z.object({ said: z.string() }), ({ said }) => {
        this.status = statusIn(cli, said)
        return this.givenUp() ?? []
      }),
      lost: () => null,
      Stop: on(Stop, (stop) => this.stopped(stop)),
    })
  }

  read(line: string): Observation[] {
    return this.records.read(line)
  }

  private givenUp(): Observation[] | undefined {
    return this.retries > QUICK_RETRIES && this.status ? this.broke(this.status) : undefined
  }

  private begun(call: Call | undefined): Observation[] {
    this.running = call
    const { skill } = this.request
    const isForked = call?.tool === 'run_skill' && call.skill === skill.name && this.calls.isStagedForked
    if (!this.hangsInSubagents || !(call?.tool === 'task' || (isForked && !READ_ONLY.test(skill.content)))) return []
    return this.broke({ cause: 'refused', ...problem('agent.hooks-hang', { name: this.cli.name }) })
  }

  private input(text: string, isMarked: boolean): Observation[] {
    const earlier = this.stoppedAt === null ? [] : this.ended()
    this.isInTurn = true
    this.calls.ledger.settle('prompt')
    const words = isMarked ? text : text.replace(BLOCKS, '')
    const heading = isMarked ? null : HEADING.exec(words)
    if (heading?.index !== 0) return [...earlier, { type: 'prompt', text: words }]
    // `/skill words` has become the skill's instructions.
    const args = words.includes('\n\nArguments: ') ? ` ${words.split('\n\nArguments: ').at(-1)}` : ''
    return [...earlier, { type: 'prompt', text: `/${heading[1]}${args}` }, ...this.calls.loadIn(words)]
  }

  private listing(messages: readonly z.infer<typeof Sent>[]): Observation[] {
    this.hasListed = true
    const context = messages.find(({ content }) => content.startsWith('<session-context'))?.content ?? ''
    const entries = entriesIn(CATALOG.exec(context)?.[1] ?? '')
    const { skill } = this.request
    this.calls.isStagedForked = entries.some(({ text }) => text.startsWith(`- ${skill.name} [`))
    if (entries.length > 0 || (context && !context.includes(`- ${skill.name} `))) return [listed(entries, skill)]
    this.calls.ledger.doubt(phrase('doubt.list-format'))
    return []
  }

  /** A result counts as the model got it, in its next request. */
  private sent(messages: readonly z.infer<typeof Sent>[]): Observation[] {
    ;[this.retries, this.status] = [0, undefined]
    this.calls.ledger.settle('request')
    const results = messages.flatMap(({ role, content, tool_call_id: id }) => {
      if (role === 'user') return content.includes(STEERED) ? this.broke(INTERRUPTED) : []
      const [answered] = this.open.filter(({ written }) => written.id === id)
      this.open = this.open.filter((each) => each !== answered)
      return answered ? this.calls.end(answered.call, content, answered.hasSucceeded ?? false) : []
    })
    return [...(this.hasListed ? [] : this.listing(messages)), ...this.answers(this.asked), ...results]
  }

  private answered(response: z.infer<typeof Response>): Observation[] {
    const { text, calls, usage } = response
    this.last = response
    this.cut = endedEarly(this.cli, usage?.finishReason) ?? (calls.length > 0 ? null : this.cut)
    this.calls.ledger.expect('request', phrase('doubt.unexplained-tokens'))
    const tokens = usage && usage.promptTokens + usage.completionTokens > 0 ? [usage] : []
    this.counted += tokens.length
    const begun = calls.map((written) => ({ written, ...this.calls.begin(written) }))
    this.open = begun.map(({ written, call }) => ({ written, call }))
    return [
      ...tokens.map(
        (each) => ({ type: 'usage', inputTokens: each.promptTokens, outputTokens: each.completionTokens }) as const,
      ),
      ...(text.trim() ? [{ type: 'reply', text: clip(text, LIMITS.replyCharacters) } as const] : []),
      ...begun.flatMap(({ observations }) => observations),
    ]
  }

  /** Reasonix does not say what it asks about. While a subagent is at work, the call that is running is its parent's. */
  private ask(): Observation[] {
    this.asked += 1
    const { tool = 'tool', command, input } = this.running ?? {}
    const request = { tool_name: 'Bash', tool_input: input }
    const offer = command !== undefined && canGrant(command) ? grantOf(request, this.request.skill) : {}
    return [{ type: 'permission-asked', tool, ...offer }]
  }

  private answers(most: number): Observation[] {
    const length = Math.min(most, this.asked)
    this.asked -= length
    return Array.from({ length }, () => ({ type: 'permission-answered' }))
  }

  private stopped({ lastAssistantText: text, error, isInterrupt }: z.infer<typeof Stop>): Observation[] {
    if (error) return this.broke(isInterrupt ? INTERRUPTED : failureIn(this.cli, error))
    const observations = this.isInTurn ? [] : this.forkedByName(text)
    this.stoppedAt = Date.now()
    return observations
  }

  /** `/skill words` runs a forked skill's subagent at once, and nothing tells of it until it is done. */
  private forkedByName(text: string): Observation[] {
    const { skill } = this.request
    const { opening, observations } = this.calls.delegated(text)
    const [system, task] = opening.map(({ content }) => content)
    const [load] = system === undefined ? [] : this.calls.forked(skill.name, system)
    if (load?.type !== 'skill-loaded' || load.copy !== 'staged') return []
    this.calls.ledger.settle('prompt')
    this.last = { text: text.replace(/^[^]*?\nFinal answer:\n/, ''), calls: [] }
    return [
      ...[{ type: 'prompt', text: `/${skill.name} ${task?.replace(BLOCKS, '') ?? ''}` } as const, load],
      ...[...observations, { type: 'reply', text: clip(this.last.text, LIMITS.replyCharacters) } as const],
    ]
  }

  private reset(): void {
    ;[this.stoppedAt, this.last, this.running, this.open, this.isInTurn] = [null, undefined, undefined, [], false]
    ;[this.asked, this.status, this.cut] = [0, undefined, null]
  }

  /** What a broken turn left open is no fault of the next. */
  broke(failure: Failure): Observation[] {
    this.reset()
    this.records.completed(this.calls.ledger.close())
    return failed(failure)
  }

  /** The end of a turn that Reasonix calls completed, as it does one whose reply was cut. */
  ended(): Observation[] {
    if (this.cut) return this.broke(this.cut)
    const { text = '', calls = [] } = this.last ?? {}
    if (!text.trim() || calls.length > 0) this.calls.ledger.doubt(phrase('doubt.no-reply'))
    this.reset()
    return this.records.completed(this.calls.ledger.close())
  }
}
