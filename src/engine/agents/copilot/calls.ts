import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { phrase } from '../../../messages/phrase'
import type { Request } from '../agent'
import type { Ledger } from '../ledger'
import { ToolUse, type Call, type CallResult } from '../tool-use'
import { formFilled, formShown } from './questions'

export const KNOWN_TOOLS =
  /^(skill|((read|write|stop|list)_)?(bash|powershell|agents?)|view|create|edit|apply_patch|grep|rg|glob|task|ask_user|(session_store_)?sql|web_fetch|web_search)$/
const SHELL_NOTE = /\n?<shellId: \S+ completed with exit code -?\d+>$/

const Start = z.object({
  ...{ toolCallId: z.string(), toolName: z.string() },
  // A patch is one text.
  arguments: z.union([z.record(z.string(), z.unknown()), z.string().transform((text) => ({ text }))]).nullish(),
  ...{ mcpServerName: z.string().optional(), mcpToolName: z.string().optional() },
})
const End = z.object({
  ...{ toolCallId: z.string(), success: z.boolean(), isUserRequested: z.boolean().default(false) },
  result: z.object({ content: z.string() }).optional(),
  error: z.object({ message: z.string(), code: z.string().default('') }).optional(),
  shellExecution: z.object({ exitCode: z.number().nullish() }).optional(),
})
const Response = z.object({ response: z.object({ content: z.record(z.string(), z.unknown()).catch({}) }) })

function resultOf({ success, result, error, shellExecution }: z.infer<typeof End>): CallResult {
  const output = (result?.content ?? error?.message ?? '').replace(SHELL_NOTE, '')
  // A command that fails is still a success to Copilot CLI.
  const exitCode = shellExecution?.exitCode || undefined
  const isRefused = /^(denied|rejected)$/.test(error?.code ?? '')
  return { status: isRefused ? 'denied' : success && !exitCode ? 'ok' : 'error', output, exitCode }
}

/** Follows the tool calls of a session. */
export class Calls {
  static readonly Start = Start
  static readonly End = End
  static readonly Response = Response

  private readonly toolUse: ToolUse
  /** By the id that the model's provider gave, which it may give again. */
  private readonly open = new Map<string, Call>()
  private readonly ids = new Set<string>()
  private filled: Readonly<Record<string, unknown>> = {}
  /** The turn's successful requests for a skill, less its loads. */
  private unexplained = 0

  constructor(
    { skill, guarded }: Pick<Request, 'skill' | 'guarded'>,
    private readonly ledger: Ledger,
  ) {
    this.toolUse = new ToolUse(skill, guarded)
  }

  started({ toolCallId, toolName, mcpServerName, mcpToolName, ...rest }: z.infer<typeof Start>): Observation[] {
    const input: Call['input'] = rest.arguments ?? {}
    const call: Call = {
      id: this.ids.has(toolCallId) ? `${toolCallId} ${this.ids.size}` : toolCallId,
      tool: mcpServerName && mcpToolName ? `mcp__${mcpServerName}__${mcpToolName}` : toolName,
      input,
      command: /^(bash|powershell)$/.test(toolName) ? String(input.command) : undefined,
      skill: toolName === 'skill' ? String(input.skill ?? Object.values(input)[0]) : undefined,
    }
    this.ids.add(call.id)
    this.open.set(toolCallId, call)
    this.ledger.settle('call')
    if (toolName !== 'ask_user') return this.toolUse.call(call)
    return [...this.toolUse.call(call), ...formShown(call), { type: 'permission-asked', tool: toolName }]
  }

  responded(values: Readonly<Record<string, unknown>>): Observation[] {
    this.filled = values
    return []
  }

  ended(end: z.infer<typeof End>): Observation[] {
    const call = this.open.get(end.toolCallId)
    if (!call && !end.isUserRequested) this.ledger.doubt(phrase('doubt.call-missing'))
    if (!call) return []
    this.open.delete(end.toolCallId)
    this.ledger.settle(end.toolCallId)
    const observations = this.toolUse.result(call, resultOf(end))
    if (end.success) this.ledger.succeeded(call, observations, end.result !== undefined)
    if (end.success && call.skill !== undefined) this.unexplained += 1
    if (call.tool !== 'ask_user') return observations
    const answers = formFilled(call, this.filled)
    this.filled = {}
    return [{ type: 'permission-answered' }, ...answers, ...observations]
  }

  loaded(folder: string, name: string): Observation {
    this.unexplained -= 1
    return this.toolUse.loaded(folder, name)
  }

  /** Call it before the ledger is closed. */
  close(): void {
    if (this.unexplained > 0) this.ledger.doubt(phrase('doubt.which-copy'))
    this.unexplained = 0
  }
}
