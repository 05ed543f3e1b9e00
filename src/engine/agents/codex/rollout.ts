import { z } from 'zod'
import type { Failure, Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { LIMITS } from '../../../domain/model/limits'
import type { Phrase } from '../../../domain/model/phrase'
import { clip } from '../../../domain/model/words'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase, problem } from '../../../messages/phrase'
import type { Request, Session } from '../agent'
import { apiFailure, failed, type Named } from '../failures'
import { questionAnswered, questionAsked } from '../question-tool'
import { on, Records } from '../records'
import { listed, type Entry } from '../skill-list'
import { folderOf } from '../spelling'
import { ToolUse, type Call, type CallResult } from '../tool-use'
import { Audit, plainText } from './audit'
import { Shell } from './shell'

const payload = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> =>
  z.preprocess((record) => (record as { payload?: unknown }).payload, z.object(shape))
const item = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> =>
  z.preprocess((record) => (record as { payload: { item?: unknown } }).payload.item, z.object(shape))

const Kind = z.object({
  type: z.string(),
  payload: z.object({ type: z.string().optional(), item: z.object({ type: z.string() }).optional() }),
})
const Parts = z.array(z.object({ text: z.string().default('') })).transform((parts) => parts.map(({ text }) => text))
const Text = z.union([z.string(), Parts.transform((parts) => parts.join('\n'))])
const Turn = { turn_id: z.string().catch('') }
const Printed = z.union([z.string().transform((text) => [text]), Parts])
const CallOutput = payload({ call_id: z.string(), output: Printed })

const SUBAGENT = /"(?:agent_thread_id":|receiver_thread_ids":\[)"([\w-]+)"/g
const INJECTED_SKILL = /^<skill>\s*<name>(.*?)<\/name>\s*<path>(.*?)<\/path>/
/** The command in a call's arguments, or in the JavaScript with which a model in code mode makes the call. */
const COMMAND = /\bcmd["']?\s*:\s*("(?:\\.|[^"\\])*")/
/** How its sandbox, its rules and the tester refuse. */
const REFUSED =
  /Read-only file system|Operation not permitted|Network is unreachable|Could not resolve host|failure in name resolution|EAI_AGAIN|\brejected\b|aborted by user|blocked by policy/i
/** How it answers a call that never reached a tool. */
const NOT_MADE =
  /^(unsupported (custom tool )?call|Script failed|failed to parse|failed to spawn|exec_command failed|apply_patch verification failed)/
const NO_SUCH_TOOL = /\btools\.(\w+) is not a function/
/** The exit codes of a command that Codex ends as it leaves. */
const LEFT_RUNNING = [-1, 137]
const LEFT_AT_WORK: Failure = { cause: 'interrupted', ...problem('codex.subagent-running', { retry: 'case' }) }

function kindOf(record: unknown): string | undefined {
  const known = Kind.safeParse(record).data
  if (known?.payload.type === 'item_completed') return known.payload.item?.type
  return known?.payload.type ?? known?.type
}

function entriesIn(list: string): Entry[] {
  const roots = new Map([...list.matchAll(/^- `(r\d+)` = `(.+)`$/gm)].map(([, id, path]) => [id, path]))
  return [...list.matchAll(/^- (.+?): (.*?) ?\(file: (.+)\)$/gm)].map(
    ([text, name = '', description = '', file = '']) => ({
      ...{ text, name, description },
      file: file.replace(/^r\d+/, (id) => roots.get(id) ?? id),
    }),
  )
}

/** Turns Codex's rollout, line by line, into evidence. It has no skill tool: a load is a file that the model reads. */
export class Rollout {
  session: Session | null = null
  private readonly toolUse: ToolUse
  private readonly records: Records
  private readonly audit: Audit
  private readonly shell = new Shell()
  private readonly subagents = new Set<string>()
  private readonly counted = new Set<string>()
  /** The model's calls that have no output yet, and what each did: in code mode one call can run several tools. */
  private readonly calls = new Map<string, { call: Call; isSubagent: boolean; results: CallResult[] }>()
  /** The ids of the calls whose commands are still running, by command. */
  private readonly running = new Map<string | undefined, string>()
  /** The questions that have no answer on record, each by its command if it has one. */
  private readonly questions: (string | undefined)[] = []
  private isInTurn = false
  private subagentsEnded = 0
  /** The subagents' turns that have not ended. A fork's rollout repeats its parent's, so one can be here twice. */
  private atWork: string[] = []
  private readonly ownTurns = new Set<string>()

  constructor(
    private readonly request: Pick<Request, 'skill' | 'guarded' | 'prompt' | 'hasAnswers'>,
    private readonly cli: Named,
  ) {
    this.toolUse = new ToolUse(request.skill, request.guarded)
    this.audit = new Audit(request.skill, request.prompt)
    const ofRoot =
      <Shape>(handle: (record: Shape) => Observation[]) =>
      (record: Shape, isSubagent: boolean): Observation[] =>
        isSubagent ? [] : handle(record)
    const Done = z.object({ id: z.string(), status: z.string().optional() }).shape
    const plainResult = (status = 'completed'): CallResult => ({
      status: status === 'completed' ? 'ok' : status === 'declined' ? 'denied' : 'error',
      output: '',
    })

    this.records = new Records(cli, kindOf, {
      turn_context: on(
        payload({ model: z.string(), effort: z.string().nullish() }),
        ofRoot(({ model, effort }) => ((this.session ??= { model, effort }), [])),
      ),
      message: on(payload({ role: z.string(), content: Parts }), ({ role, content }, isSubagent) =>
        content.flatMap((text) => this.context(role, text, isSubagent)),
      ),
      UserMessage: on(
        item({ content: Text }),
        ofRoot(({ content }) => ((this.isInTurn = true), [{ type: 'prompt', text: content }])),
      ),
      AgentMessage: on(
        item({ content: Text }),
        ofRoot(({ content }) => [{ type: 'reply', text: clip(content, LIMITS.replyCharacters) }]),
      ),
      custom_tool_call: on(payload({ call_id: z.string(), name: z.string(), input: z.string() }), (call, isSubagent) =>
        this.called(call.call_id, call.name, call.input, isSubagent),
      ),
      function_call: on(payload({ call_id: z.string(), name: z.string(), arguments: z.string() }), (call, isSubagent) =>
        this.called(call.call_id, call.name, call.arguments, isSubagent),
      ),
      custom_tool_call_output: on(CallOutput, ({ call_id, output }) => this.answered(call_id, output)),
      function_call_output: on(CallOutput, ({ call_id, output }) => this.answered(call_id, output)),
      CommandExecution: on(
        item({
          ...Done,
          command: z.array(z.string()),
          aggregated_output: z.string().nullish(),
          exit_code: z.number().nullish(),
        }),
        ({ id, status, command: words, aggregated_output: output, exit_code: exitCode }, isSubagent) => {
          const command = /^-(l?c|Command)$/.test(words.at(-2) ?? '') ? words.at(-1) : words.join(' ')
          if (status === 'completed') this.shell.succeeded(this.isForSkill(command))
          const isRefused =
            status !== 'completed' && (this.neverBegan(command, output ?? '') || REFUSED.test(output ?? ''))
          const result = {
            ...plainResult(isRefused ? 'declined' : status),
            output: output ?? '',
            exitCode: exitCode ?? undefined,
          }
          return this.ran({ id, tool: 'exec_command', input: { command }, command }, result, isSubagent)
        },
      ),
      McpToolCall: on(
        item({
          ...Done,
          server: z.string(),
          tool: z.string(),
          error: z.object({ message: z.string() }).nullish().catch(null),
        }),
        ({ id, status, server, tool, error }, isSubagent) =>
          this.ran(
            { id, tool: `mcp__${server}__${tool}`, input: {} },
            { ...plainResult(status), output: error?.message ?? '' },
            isSubagent,
          ),
      ),
      FileChange: on(item(Done), ({ id, status }, isSubagent) =>
        this.ran({ id, tool: 'apply_patch', input: {} }, plainResult(status), isSubagent),
      ),
      WebSearch: on(item({ ...Done, query: z.string().catch('') }), ({ id, status, query }, isSubagent) =>
        this.ran({ id, tool: 'web_search', input: { query } }, plainResult(status), isSubagent),
      ),
      token_usage_record: on(
        payload({ response_id: z.string(), usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }) }),
        ({ response_id: id, usage }) => {
          // A forked subagent's rollout repeats its parent's.
          if (this.counted.has(id)) return []
          this.counted.add(id)
          return [{ type: 'usage', inputTokens: usage.input_tokens, outputTokens: usage.output_tokens }]
        },
      ),
      task_started: on(payload(Turn), ({ turn_id: turn }, isSubagent) => {
        if (!isSubagent) this.ownTurns.add(turn)
        if (!this.ownTurns.has(turn)) this.atWork.push(turn)
        return []
      }),
      task_complete: on(
        payload({ ...Turn, error: z.object({ message: z.string() }).nullish() }),
        ({ turn_id: turn, error }, isSubagent) => {
          const failure = error && apiFailure(cli, error.message)
          if (isSubagent) this.subagentEnded(turn)
          this.atWork = this.atWork.filter((each) => each !== turn)
          if (isSubagent) return failure ? this.records.subagentFailed(failure) : []
          const { doubt, fault } = this.closeTurn()
          // One that was only just started may have no turn on record yet.
          const isLeft = this.atWork.length > 0 || this.subagentsEnded < this.subagents.size
          const end = this.records.completed(doubt)
          return failure || fault || isLeft ? failed(failure ?? fault ?? LEFT_AT_WORK) : end
        },
      ),
      turn_aborted: on(payload(Turn), ({ turn_id: turn }, isSubagent) => {
        if (isSubagent) this.subagentEnded(turn)
        return isSubagent ? [] : (this.closeTurn(), failed(INTERRUPTED))
      }),
    })
  }

  read(line: string, isSubagent: boolean): Observation[] {
    const understood = this.records.read(line, isSubagent)
    // A subagent that outlasts a turn would open another, which nothing ends.
    const observations = isSubagent && !this.isInTurn ? [] : understood
    const record = parseJson(line)
    this.audit.note(record, kindOf(record), observations, isSubagent)
    return observations
  }

  /** Notes the threads that these lines start, and returns all that are known. */
  subagentsIn(lines: readonly string[]): ReadonlySet<string> {
    for (const line of lines.filter(
      (each) => each.includes('"kind":"started"') || each.includes('"tool":"spawn_agent"'),
    )) {
      for (const [, thread = ''] of line.matchAll(SUBAGENT)) this.subagents.add(thread)
    }
    return this.subagents
  }

  asked(tool: string, command?: string): Observation[] {
    this.questions.push(tool === 'Bash' ? command : undefined)
    return [{ type: 'permission-asked', tool }]
  }

  /** A call has ended, and with it the question about it. Once no call is open, no question can be. */
  private permissionAnswered({ command }: Call): Observation[] {
    const at = this.questions.indexOf(command)
    const answered = this.calls.size === 0 ? this.questions.splice(0) : at < 0 ? [] : this.questions.splice(at, 1)
    return answered.map(() => ({ type: 'permission-answered', isLate: true }))
  }

  private isForSkill(command = ''): boolean {
    return command.includes('SKILL.md') && command.includes(this.request.skill.name)
  }

  private neverBegan(command: string | undefined, output: string): boolean {
    return this.shell.failed(output, this.isForSkill(command))
  }

  private subagentEnded(turn: string): void {
    if (!this.ownTurns.has(turn)) this.subagentsEnded += 1
    if (this.atWork.includes(turn)) this.atWork.splice(this.atWork.indexOf(turn), 1)
  }

  /** `doubt` is why the turn may not have been understood, and `fault` what kept the model from its work. */
  private closeTurn(): { doubt: Phrase | false; fault: Failure | null } {
    const isUnanswered = [...this.calls.values()].some(({ isSubagent }) => !isSubagent)
    this.calls.clear()
    this.questions.length = 0
    this.isInTurn = false
    return {
      doubt: this.audit.close() || (isUnanswered && phrase('doubt.no-result')),
      fault: this.shell.close(this.cli),
    }
  }

  /** What Codex itself puts before the model. */
  private context(role: string, text: string, isSubagent: boolean): Observation[] {
    if (role === 'developer' && text.startsWith('<skills_instructions>') && !isSubagent) {
      return [listed(entriesIn(text), this.request.skill)]
    }
    const [, name, file] = (role === 'user' && INJECTED_SKILL.exec(text)) || []
    return file ? [this.toolUse.loaded(folderOf(file), name)] : []
  }

  private called(id: string, tool: string, source: string, isSubagent: boolean): Observation[] {
    const command = parseJson(COMMAND.exec(source)?.[1] ?? '')
    const call = { id, tool, input: { source }, command: typeof command === 'string' ? command : undefined }
    this.calls.set(id, { call, isSubagent, results: [] })
    // Other calls are told of when they end, but this one waits for an answer.
    const questions = questionAsked({ id, tool, input: parseJson(source) })
    return questions.length > 0 && this.request.hasAnswers ? [...questions, ...this.asked(tool)] : questions
  }

  private ran(call: Call, result: CallResult, isSubagent: boolean): Observation[] {
    for (const open of this.calls.values()) if (open.isSubagent === isSubagent) open.results.push(result)
    const id = this.running.get(call.command)
    this.running.delete(call.command)
    // It may end after the reply, which a second call would turn into a remark on the way.
    if (id) return LEFT_RUNNING.includes(result.exitCode ?? 0) ? [] : this.toolUse.ended({ ...call, id }, result)
    return [...this.permissionAnswered(call), ...this.toolUse.call(call), ...this.toolUse.ended(call, result)]
  }

  /** Only this output reaches the model. A command that was refused shows nowhere else. */
  private answered(id: string, printed: readonly string[]): Observation[] {
    const output = printed.map(plainText).join('\n')
    const unknown: Call = { id, tool: 'tool', input: {} }
    const { call, results } = this.calls.get(id) ?? { call: unknown, results: [] }
    this.calls.delete(id)
    const [failure] = results.filter(({ status }) => status !== 'ok')
    const asked = { ...call, input: parseJson(String(call.input.source)) }
    const answers = [...this.permissionAnswered(call), ...questionAnswered(asked, printed.join('\n'))]
    // That is no refusal of the skill.
    const isBroken = (failure !== undefined || NOT_MADE.test(output)) && this.neverBegan(call.command, output)
    const received = (status: CallResult['status']): Observation[] =>
      this.toolUse.received(call, { status: isBroken ? 'ok' : status, output })
    if (results.length > 0) return [...answers, ...received(failure?.status ?? 'ok')]
    const status = isBroken || REFUSED.test(output) ? 'denied' : NOT_MADE.test(output) ? 'error' : 'ok'
    const named = { ...call, tool: NO_SUCH_TOOL.exec(output)?.[1] ?? (call.command ? 'exec_command' : call.tool) }
    // A command that is still running has no result yet. It gets an item of its own when it ends.
    const isRunning = status === 'ok' && call.command !== undefined
    if (isRunning) this.running.set(call.command, id)
    const ended = isRunning ? [] : this.toolUse.ended(call, { status, output })
    return [...answers, ...this.toolUse.call(named), ...ended, ...received(status)]
  }
}
