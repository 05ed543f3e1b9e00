// Reasonix's tool calls as evidence, a subagent's too.
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { phrase } from '../../../messages/phrase'
import type { Request } from '../agent'
import { Instructions } from '../instructions'
import { Ledger } from '../ledger'
import { questionAsked } from '../question-tool'
import { folderOf } from '../spelling'
import { ToolUse, type Call, type CallResult } from '../tool-use'

export const ToolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string().default('') })
export type ToolCall = z.infer<typeof ToolCall>
const Message = z.object({
  ...{ role: z.string(), content: z.string().default(''), tool_calls: z.array(ToolCall).default([]) },
  ...{ tool_call_id: z.string().optional(), tool_run_state: z.string().optional() },
})
const Input = z.record(z.string(), z.unknown()).catch({})

/** `ask` is too common a name for a case to mean the question tool by it. */
const RENAMED: Readonly<Partial<Record<string, string>>> = { subagent: 'task', ask: 'ask_user' }
const LOADS = /^(run_skill|read_skill|read_only_skill)$/
const DELEGATES = /^(task|read_only_task|parallel_tasks|fleet|explore|research|review|security_review)$/
/** `slash_command` is not among them: it may name a skill and leave out its instructions. */
const KNOWN =
  /^(use_capability|bash|pwsh|ls|glob|grep|(read|write|edit|move)_file|multi_edit|ask_user|todo_write|mcp__.*)$/
/** How a skill's instructions begin, whichever way they were asked for. */
export const HEADING = /^# Skill: (\S+)\n(?:>[^]*?\n)?\(scope: \w+ · (.*)\)$/m
const REFERENCE = /^Subagent reference(?: \(\w+\))?: (sa_\w+)$/gm
const NO_SANDBOX = /^error: shell sandbox requested but unavailable/
const EXIT_CODE = /^error: (?:command exited: )?exit status (\d+)/

/** The model reaches most tools through `use_capability`. A call is recorded as one to the tool behind it. */
function callOf({ id, name, arguments: written }: ToolCall): Call {
  const given = Input.parse(parseJson(written))
  const isProxied = name === 'use_capability' && given.action === 'call'
  const [, space, target = name] = (isProxied && /^([\w-]+):(.+)$/s.exec(String(given.capability_id).trim())) || []
  const inner = typeof given.arguments === 'string' ? parseJson(given.arguments) : given.arguments
  const input = space ? { ...Input.parse(inner), ...(space === 'skill' && { name: target }) } : given
  const behind = { skill: 'run_skill', 'mcp-tool': `mcp__${target.replace('/', '__')}` }[space ?? '']
  const tool = behind ?? RENAMED[target] ?? target
  return {
    ...{ id, tool, input },
    command: /^(bash|pwsh|powershell)$/.test(tool) ? String(input.command) : undefined,
    // A model may copy the tag that follows a name in the list.
    skill: LOADS.test(tool)
      ? (/[a-z\d][\w.-]*/i.exec(String(input.name).replace(/\[.*?\]/g, ''))?.[0] ?? '')
      : undefined,
  }
}

/** `hasSucceeded` is Reasonix's own word, where it gave one. A command's output may well begin with `error:`. */
function resultOf(output: string, hasSucceeded: boolean): CallResult {
  if (hasSucceeded || !/^(error|blocked|cancelled|skipped)\b/.test(output)) return { status: 'ok', output }
  if (output.startsWith('blocked') || NO_SANDBOX.test(output)) return { status: 'denied', output }
  return { status: 'error', output, exitCode: Number(EXIT_CODE.exec(output)?.[1]) || undefined }
}

/** The model is told `- header: answer` for each question. */
function answersIn(call: Call, output: string): Observation[] {
  const [asked] = questionAsked(call)
  if (asked?.type !== 'question-asked' || !output.startsWith('The user answered:')) return []
  let rest = output.replace(/\s+decision_id: \S+\s*$/, '')
  const answers = asked.questions.toReversed().map(({ header, text }) => {
    const label = `\n- ${header || text}: `
    const at = rest.lastIndexOf(label)
    const answer = at < 0 ? '' : rest.slice(at + label.length)
    if (at >= 0) rest = rest.slice(0, at)
    return answer
  })
  return [{ type: 'question-answered', id: call.id, answers: answers.toReversed() }]
}

interface Subagents {
  /** The lines of its transcript that are new. */
  linesOf(reference: string): readonly string[]
  failed(said: string): void
}

export class Calls {
  readonly ledger: Ledger
  /** The model was told that the staged skill runs as a subagent. */
  isStagedForked = false
  private readonly toolUse: ToolUse
  private readonly instructions: Instructions
  private readonly name: string
  private count = 0

  constructor(
    { skill, guarded }: Pick<Request, 'skill' | 'guarded'>,
    private readonly subagents: Subagents,
  ) {
    this.name = skill.name
    this.ledger = new Ledger(skill, KNOWN)
    this.toolUse = new ToolUse(skill, guarded)
    this.instructions = new Instructions(skill)
  }

  /** A gateway may give two calls one id, so each gets its own. */
  begin(written: ToolCall): { call: Call; observations: Observation[] } {
    const call = { ...callOf(written), id: `${written.id} ${(this.count += 1)}` }
    this.ledger.expect(call.id, phrase('doubt.named-no-result', { tool: call.tool }))
    return { call, observations: this.toolUse.call(call) }
  }

  /** The load, if this text begins with a skill's instructions. */
  loadIn(text: string): Observation[] {
    const [, name, file] = HEADING.exec(text) ?? []
    return name && file ? [this.toolUse.loaded(folderOf(file), name)] : []
  }

  /** A forked skill is a subagent's system prompt, with no path. A read-only subagent leaves not even that. */
  forked(skill: string, system: string | undefined): Observation[] {
    if (skill === this.name && system === undefined && !this.isStagedForked) {
      this.ledger.doubt(phrase('doubt.which-copy'))
      return []
    }
    const isStaged = system === undefined || this.instructions.areIn(system)
    const copy = skill !== this.name ? 'other-skill' : isStaged ? 'staged' : 'other-copy'
    return [{ type: 'skill-loaded', skill, copy, inferred: false }]
  }

  /** What the subagents did that this text refers to. */
  delegated(text: string): { opening: z.infer<typeof Message>[]; observations: Observation[] } {
    const transcripts = [...text.matchAll(REFERENCE)].map(([, reference = '']) => this.subagents.linesOf(reference))
    const lines = transcripts.flat()
    const messages = lines.flatMap((line) => Message.safeParse(parseJson(line)).data ?? [])
    if (messages.length < lines.length) this.ledger.doubt(phrase('doubt.record-format', { kind: 'subagent' }))
    // A read-only one keeps no transcript, and one in the background has none yet.
    if (lines.length === 0 || transcripts.some((each) => each.length === 0))
      this.ledger.doubt(phrase('doubt.subagent-missing'))
    else if (!/^Subagent outcome: status=(completed|failed)/m.test(text) && messages.at(-1)?.role !== 'assistant')
      this.ledger.doubt(phrase('doubt.subagent-running'))

    const open = new Map<string | undefined, Call>()
    const observations = messages.flatMap(({ content, tool_calls: calls, tool_call_id: id, tool_run_state: state }) => {
      const answered = open.get(id)
      if (answered) return this.end(answered, content, state === 'completed')
      return calls.flatMap((written) => {
        const begun = this.begin(written)
        open.set(written.id, begun.call)
        return begun.observations
      })
    })
    return { opening: messages.slice(0, 2), observations }
  }

  end(call: Call, output: string, hasSucceeded: boolean): Observation[] {
    const result = resultOf(output, hasSucceeded)
    const isOk = result.status === 'ok'
    this.ledger.settle(call.id)
    const pinned = call.skill !== undefined && isOk && output.startsWith('<skill-pin') ? this.loadIn(output) : []
    const hasRun = isOk || /^Subagent outcome: /m.test(output) || output.startsWith('error: sub-agent')
    if (pinned.length > 0 || !hasRun || (call.skill === undefined && !DELEGATES.test(call.tool))) {
      const observations = [...answersIn(call, output), ...this.toolUse.result(call, result), ...pinned]
      if (isOk) this.ledger.succeeded(call, observations, true)
      if (!NO_SANDBOX.test(output)) return observations
      const lack = { kind: 'program', name: 'bwrap' } as const
      return observations.map((each) => (each.type === 'tool-result' ? { ...each, lack } : each))
    }
    if (call.skill !== undefined && output.startsWith('<skill-pin')) {
      this.ledger.doubt(phrase('doubt.which-copy'))
      return this.toolUse.ended(call, result)
    }
    const { opening, observations } = this.delegated(output)
    if (!isOk || /^Subagent outcome: status=failed/m.test(output)) this.subagents.failed(output)
    if (call.skill === undefined) return [...observations, ...this.toolUse.result(call, result)]
    const system = opening.find(({ role }) => role === 'system')?.content
    return [...this.forked(call.skill, system), ...observations, ...this.toolUse.ended(call, result)]
  }
}
