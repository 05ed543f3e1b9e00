import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { phrase } from '../../../messages/phrase'
import type { Request } from '../agent'
import { grantOf } from '../grants'
import type { Ledger } from '../ledger'
import { ToolUse, type Call, type CallResult } from '../tool-use'
import { SHELL, TOOL_NAMES } from './tools'

const Input = z.record(z.string(), z.unknown())
export const FunctionCall = z.object({ id: z.string(), name: z.string(), args: Input.default({}) })
export const FunctionResponse = z.object({
  id: z.string(),
  response: z.object({ output: z.string().optional(), error: z.string().optional() }),
})
/** A subagent's records have none of these. */
export const Outcome = z.object({ status: z.string(), errorType: z.string(), resultDisplay: z.unknown() }).partial()
export const Hooked = z.object({ tool_name: z.string(), tool_input: Input })
/** Most tools, and all of a server's, are called through `tool_call`. */
const Bridged = z.object({ name: z.string(), arguments: Input.catch({}) })
const Answers = z.object({ answers: z.array(z.object({ question: z.string(), answer: z.string() })) })
const Questions = z.array(z.object({ question: z.string() })).catch([])

const REFUSED =
  /^.{0,120}(permission was declined|denied by permission rules|cannot prompt for confirmation|did not allow)/
/** The skill tool calls these a success. */
const NO_SKILL = /^(Skill ".*" (not found|is disabled)|Failed to load skill)/
const ALREADY_LOADED = /^Skill ".*" is already loaded/
const ENDING = /^Exit Code: (\d+|\(none\))\nSignal: .*\nProcess Group PGID/gm

/** A long one comes after a note that it was shortened. */
export function loadedFolderIn(text: string): string | undefined {
  return /^Base directory for this skill: (.+)\nImportant: ALWAYS resolve/m.exec(text)?.[1]
}

function resultOf(
  call: Call,
  { response }: z.infer<typeof FunctionResponse>,
  outcome: z.infer<typeof Outcome>,
): CallResult {
  const output = response.output ?? response.error ?? ''
  const code = call.command === undefined ? undefined : [...output.matchAll(ENDING)].at(-1)?.[1]
  const isRefused =
    outcome.status === 'cancelled' || outcome.errorType === 'execution_denied' || REFUSED.test(response.error ?? '')
  const hasFailed = response.error !== undefined || (code ?? '0') !== '0' || (call.skill && NO_SKILL.test(output))
  return { status: isRefused ? 'denied' : hasFailed ? 'error' : 'ok', output, exitCode: Number(code) || undefined }
}

function answersTo({ id, input }: Call, display: unknown): Observation[] {
  const given = Answers.safeParse(display).data?.answers ?? []
  const answers = Questions.parse(input.questions).map(
    ({ question }) => given.find((each) => each.question === question)?.answer ?? '',
  )
  return answers.some(Boolean) ? [{ type: 'question-answered', id, answers }] : []
}

const keyOf = (tool: string, input: unknown): string => JSON.stringify([tool, input])

/** Follows each tool call from its request, through the tester's leave, to its result. */
export class Calls {
  readonly toolUse: ToolUse
  private readonly open = new Map<string, Call>()
  /** The calls that the tester is being asked about. A request does not have its call's id. */
  private readonly asked: string[] = []

  constructor(
    private readonly request: Pick<Request, 'skill' | 'guarded'>,
    private readonly ledger: Ledger,
  ) {
    this.toolUse = new ToolUse(request.skill, request.guarded)
  }

  get areOver(): boolean {
    return this.open.size === 0
  }

  forget(): void {
    this.open.clear()
    this.asked.length = 0
  }

  called({ id, name, args }: z.infer<typeof FunctionCall>): Observation[] {
    const bridged = name === 'tool_call' ? Bridged.safeParse(args).data : undefined
    const [tool, input] = [bridged?.name ?? name, bridged?.arguments ?? args]
    const command = tool === SHELL || tool === 'monitor' ? String(input.command) : undefined
    const call = { id, tool, input, command, skill: tool === 'skill' ? String(input.skill) : undefined }
    this.open.set(id, call)
    this.ledger.settle(`tool ${name}`)
    this.ledger.expect(id, phrase('doubt.named-no-result', { tool }))
    return this.toolUse.call(call)
  }

  requested(hook: z.infer<typeof Hooked>): Observation[] {
    this.asked.push(keyOf(hook.tool_name, hook.tool_input))
    return [{ type: 'permission-asked', tool: hook.tool_name, ...grantOf(hook, this.request.skill, TOOL_NAMES) }]
  }

  /** The call is about to run, or is over. */
  answered(tool: string, input: unknown): Observation[] {
    const at = this.asked.indexOf(keyOf(tool, input))
    const over = this.areOver ? this.asked.splice(0) : this.asked.splice(at, at < 0 ? 0 : 1)
    return over.map(() => ({ type: 'permission-answered' }))
  }

  ended(given: z.infer<typeof FunctionResponse>, outcome: z.infer<typeof Outcome>): Observation[] {
    const call = this.open.get(given.id)
    this.open.delete(given.id)
    this.ledger.settle(given.id)
    if (!call) this.ledger.doubt(phrase('doubt.call-missing'))
    if (!call) return []
    const result = resultOf(call, given, outcome)
    const observations = [
      ...this.answered(call.tool, call.input),
      ...answersTo(call, outcome.resultDisplay),
      ...this.toolUse.result(call, result),
    ]
    if (result.status !== 'ok') return observations
    this.ledger.succeeded(call, observations, given.response.output !== undefined)
    if (call.tool === 'agent') this.ledger.expect('subagent', phrase('doubt.subagent-missing'))
    return call.skill === undefined ? observations : [...observations, ...this.load(call.skill, result.output)]
  }

  private load(name: string, output: string): Observation[] {
    const folder = loadedFolderIn(output)
    if (folder) return [this.toolUse.loaded(folder, name)]
    if (ALREADY_LOADED.test(output)) return []
    // A command of the user's can be called as a skill, and has no folder.
    if (name !== this.request.skill.name) return [this.toolUse.loaded('', name)]
    this.ledger.doubt(phrase('doubt.which-copy'))
    return []
  }
}
