import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { clip } from '../../../domain/model/words'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase } from '../../../messages/phrase'
import type { Request, Session } from '../agent'
import { apiFailure, cutShort, failed, type Named } from '../failures'
import { Ledger } from '../ledger'
import { mcpToolName } from '../mcp'
import { on, Records } from '../records'
import { ToolUse, type Call, type CallResult } from '../tool-use'
import { grantOfDetails } from './grants'

const Kind = z.object({ type: z.string().optional(), hook_event_name: z.string().optional() })
const Text = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().default(''), thought: z.boolean().optional() }))
    .transform((parts) => parts.map(({ text, thought }) => (thought ? '' : text)).join('')),
])
const Response = z.object({ output: z.string().optional(), error: z.string().optional() })
const ToolCall = z.object({
  id: z.string(),
  name: z.string(),
  args: z.record(z.string(), z.unknown()),
  status: z.string(),
  result: z.array(z.object({ functionResponse: z.object({ response: Response }).optional() })).nullish(),
  resultDisplay: z.unknown().optional(),
})
/** To Gemini the call is a success, and the subagent's own transcript has no error. */
const FailedSubagent = z.object({ isSubagentProgress: z.literal(true), state: z.literal('error') })
const Message = z.object({
  id: z.string(),
  content: Text,
  model: z.string().optional(),
  tokens: z.object({ input: z.number(), output: z.number().catch(0), total: z.number() }).nullish(),
  toolCalls: z.array(ToolCall).default([]),
})

const Results = z.object({
  content: z.array(z.object({ functionResponse: z.object({ name: z.string() }).optional() })),
})

const LOADED_FROM = /Resources loaded from `(.+?)`/
const REFUSED = /denied by policy|not in workspace/i
/** Headless, a tool that policy forbids is not registered at all, and gets the answer of one that does not exist. */
const NOT_FOUND = /^Tool ".*" not found/
const OWN_TOOLS =
  /^(activate_skill|run_shell_command|(read|write)_(many_)?files?|replace|glob|grep_search|list_directory|web_fetch|google_web_search|invoke_agent|ask_user|enter_plan_mode|mcp__.*)$/
const STOPPED = /^Signal: \w+\n(?:.*\n){0,3}<\/untrusted_context>$|^Command was automatically cancelled/m

/** Gemini's own words, which it records as the model's when a prompt follows a tool's result. */
// Not translated: it is matched in the transcript.
const PLACEHOLDER = '[The previous response was interrupted before it completed.]'

function resultOf(tool: string, { status, result }: z.infer<typeof ToolCall>): CallResult {
  const responses = (result ?? []).flatMap(({ functionResponse }) => functionResponse?.response ?? [])
  const output = responses.map((response) => response.output ?? response.error ?? '').join('\n')
  // A command that fails is still a success to Gemini. Only the text for the model has its code.
  const exitCode = Number(/^Exit Code: (\d+)\n(?:.*\n){0,3}<\/untrusted_context>$/m.exec(output)?.[1]) || undefined
  const isWithheld = NOT_FOUND.test(output) && OWN_TOOLS.test(tool)
  const isRefused = status === 'cancelled' || (status === 'error' && (isWithheld || REFUSED.test(output)))
  const hasFailed = status === 'error' || exitCode !== undefined || STOPPED.test(output)
  return { status: isRefused ? 'denied' : hasFailed ? 'error' : 'ok', output, exitCode }
}

/** Turns Gemini CLI's hooks and transcript into evidence. A message is written again each time one of its calls moves. */
export class Transcript {
  session: Session | null = null
  readonly ledger: Ledger
  private readonly isLive: boolean
  private readonly toolUse: ToolUse
  private readonly records: Records
  /** What of the rewritten messages has been reported. */
  private readonly seen = new Set<string>()
  /** The latest call with each id, which a gateway may give again. */
  private readonly calls = new Map<string, { id: string; args: string; isOver: boolean }>()
  private callCount = 0
  /** The turn's answers that have no text and that another followed, less its calls. */
  private unexplained = 0
  private wasSilent = false
  private asked = 0
  private hasFinalReply = false
  private stoppedAt: number | null = null
  /** A hook of the user's has refused to let the turn end. Its reason comes next, as if it were a prompt. */
  private isSentBack = false
  private isInTurn = false
  /** Live, `/skill words` loads the skill first, and only then sends the words as a prompt. */
  private command: { readonly skill: string; readonly load: readonly Observation[] } | null = null

  constructor(
    { skill, guarded, mode }: Pick<Request, 'skill' | 'guarded' | 'mode'>,
    private readonly cli: Named,
    private readonly servers: readonly string[],
  ) {
    this.toolUse = new ToolUse(skill, guarded)
    this.isLive = mode === 'live'
    this.ledger = new Ledger(skill, OWN_TOOLS)
    const kindOf = (record: unknown): string | undefined => {
      const known = Kind.safeParse(record).data
      return known?.hook_event_name ?? known?.type
    }
    const broke = (observations: Observation[]): Observation[] => {
      ;[this.stoppedAt, this.unexplained, this.wasSilent] = [null, 0, false]
      // What a broken turn left open is no fault of the next.
      this.ledger.close()
      return observations
    }
    this.records = new Records(cli, kindOf, {
      BeforeAgent: on(z.object({ prompt: z.string() }), ({ prompt }) => {
        const { isSentBack, command } = this
        ;[this.hasFinalReply, this.asked, this.isSentBack, this.isInTurn, this.command] = [false, 0, false, true, null]
        const words = prompt === `Use the skill ${command?.skill}` ? '' : ` ${prompt}`
        const text = command ? `/${command.skill}${words}` : prompt
        this.stoppedAt = null
        this.ledger.settle('prompt')
        return isSentBack ? [] : [{ type: 'prompt', text }, ...(command?.load ?? [])]
      }),
      AfterAgent: on(z.object({}), () => ((this.stoppedAt = Date.now()), [])),
      Notification: on(z.object({ details: z.looseObject({ title: z.string().default('tool') }) }), ({ details }) => {
        this.asked += 1
        return [{ type: 'permission-asked', tool: details.title, ...grantOfDetails(details, skill) }]
      }),
      gemini: on(Message, (message, isSubagent) =>
        message.content === PLACEHOLDER ? [] : this.message(message, isSubagent),
      ),
      // What the model is given back, which is a second word on the calls that it made.
      user: (record) => {
        const parts = Results.safeParse(record).data?.content ?? []
        for (const { functionResponse } of parts) if (functionResponse) this.expectCall(functionResponse.name)
        return []
      },
      error: on(z.object({ content: Text }), ({ content }, isSubagent) =>
        !isSubagent && content.includes('API Error') ? broke(failed(apiFailure(cli, content))) : [],
      ),
      warning: on(z.object({ content: Text }), ({ content }) => {
        this.isSentBack ||= this.stoppedAt !== null && content.startsWith('Agent execution blocked')
        return []
      }),
      info: on(z.object({ content: Text }), ({ content }, isSubagent) => {
        if (isSubagent) return []
        if (content.includes('Response truncated')) return broke(failed(cutShort(cli)))
        if (content.includes('Response stopped')) return broke(failed(apiFailure(cli, content)))
        return content.startsWith('Request cancelled') ? broke(failed(INTERRUPTED)) : []
      }),
    })
  }

  read(line: string, isSubagent: boolean): Observation[] {
    const observations = this.records.read(line, isSubagent)
    if (observations.some(({ type }) => type === 'turn-ended')) this.isInTurn = false
    const load = observations.find((each) => each.type === 'skill-loaded')
    if (this.isInTurn || isSubagent || !load || !this.isLive) return observations
    this.command = { skill: load.skill, load: observations }
    return []
  }

  expectCall(tool: string): void {
    if (!this.seen.has(`tool ${tool}`)) this.ledger.expect(`tool ${tool}`, phrase('doubt.named-call-missing', { tool }))
  }

  /** The end of a live turn. The hook that marks it fires after an API error too, so it needs a reply beside it. */
  stopped(graceMs: number, mayGoOn: boolean): Observation[] {
    const isOver =
      this.stoppedAt !== null && ((this.hasFinalReply && !mayGoOn) || Date.now() - this.stoppedAt > graceMs)
    return isOver ? this.ended() : []
  }

  ended(): Observation[] {
    if (!this.hasFinalReply) this.ledger.doubt(phrase('doubt.no-reply'))
    if (this.unexplained > 0) this.ledger.doubt(phrase('doubt.empty-answer'))
    ;[this.stoppedAt, this.unexplained, this.wasSilent, this.isSentBack, this.isInTurn] = [null, 0, false, false, false]
    return this.records.completed(this.ledger.close())
  }

  private once(key: string, observe: () => Observation[]): Observation[] {
    if (this.seen.has(key)) return []
    this.seen.add(key)
    return observe()
  }

  private message(
    { id, content, model, tokens, toolCalls }: z.infer<typeof Message>,
    isSubagent: boolean,
  ): Observation[] {
    if (!isSubagent) {
      this.session ??= { model }
      this.hasFinalReply = toolCalls.length === 0
    } else this.ledger.settle('subagent')
    if (tokens && !isSubagent && !this.seen.has(`usage ${id}`)) {
      if (this.wasSilent) this.unexplained += 1
      this.wasSilent = !content
    }
    // The total has its thoughts too, but a gateway may give none.
    const usage = tokens && {
      inputTokens: tokens.input,
      outputTokens: Math.max(tokens.output, tokens.total - tokens.input),
    }
    const text = isSubagent ? '' : clip(content, LIMITS.replyCharacters)
    return [
      ...(usage ? this.once(`usage ${id}`, () => [{ type: 'usage', ...usage }]) : []),
      ...(text ? this.once(`reply ${id}`, () => [{ type: 'reply', text }]) : []),
      ...toolCalls.flatMap((call) => this.toolCall(call, isSubagent)),
    ]
  }

  private toolCall(record: z.infer<typeof ToolCall>, isSubagent: boolean): Observation[] {
    const { name, args: input, status } = record
    const [args, isOver] = [JSON.stringify(input), ['success', 'error', 'cancelled'].includes(status)]
    const last = this.calls.get(record.id)
    const isNew = !last || (last.isOver && (!isOver || last.args !== args))
    const id = !last ? record.id : isNew ? `${record.id} ${(this.callCount += 1)}` : last.id
    this.calls.set(record.id, { id, args, isOver })

    const tool = mcpToolName(name, this.servers, 'mcp_')
    const command = tool === 'run_shell_command' ? String(input.command) : undefined
    const skill = tool === 'activate_skill' ? String(input.name ?? Object.values(input)[0]) : undefined
    const call: Call = { id, tool, input, command, skill }
    if (isNew) {
      this.seen.add(`tool ${name}`)
      this.ledger.settle(`tool ${name}`)
    }
    if (isNew && !isSubagent) {
      this.unexplained -= 1
      this.ledger.expect(id, phrase('doubt.named-no-result', { tool: name }))
    }
    const begun = isNew ? this.toolUse.call(call) : []
    return isOver ? [...begun, ...this.once(`result ${id}`, () => this.result(call, record))] : begun
  }

  private result(call: Call, record: z.infer<typeof ToolCall>): Observation[] {
    const answers = Array.from({ length: this.asked }, (): Observation => ({
      type: 'permission-answered',
      isLate: true,
    }))
    this.asked = 0
    const result = resultOf(call.tool, record)
    if (FailedSubagent.safeParse(record.resultDisplay).success) {
      this.records.subagentFailed(apiFailure(this.cli, result.output))
    }
    const observations = [...answers, ...this.toolUse.result(call, result)]
    this.ledger.settle(call.id)
    if (record.status !== 'success') return observations
    this.ledger.succeeded(
      call,
      observations,
      record.result?.some((part) => part.functionResponse?.response.output !== undefined) ?? false,
    )
    if (call.tool === 'invoke_agent') this.ledger.expect('subagent', phrase('doubt.subagent-missing'))
    if (call.skill === undefined) return observations
    const folder = typeof record.resultDisplay === 'string' ? LOADED_FROM.exec(record.resultDisplay)?.[1] : undefined
    if (folder) return [...observations, this.toolUse.loaded(folder, call.skill)]
    this.ledger.doubt(phrase('doubt.which-copy'))
    return observations
  }
}
