// One request to the model, with the text and the calls that came of it.
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { clip } from '../../../domain/model/words'
import { phrase } from '../../../messages/phrase'
import type { Ledger } from '../ledger'
import type { Call, CallResult, ToolUse } from '../tool-use'

export const Text = z.union([
  z.string(),
  z.array(z.object({ text: z.string().optional() })).transform((parts) => parts.map(({ text }) => text).join('')),
])
export const ToolCall = z.object({ uuid: z.string(), stepUuid: z.string(), name: z.string(), args: z.unknown() })
export const ToolResult = z.object({
  parentUuid: z.string(),
  result: z.object({ output: Text, isError: z.boolean().default(false) }),
})
const Input = z.record(z.string(), z.unknown()).catch({})

/** By our guard, a hook of the user's, the tester, or the agent itself. */
const REFUSED =
  /^(Permission for this call was denied|Blocked by PreToolUse|Tool "[^"]+" (was (not run|denied)|is (disabled|not available)))/
const EXIT_CODE = /^Command failed with exit code: (\d+)\.$/m

export class Steps {
  /** By their own ids, since some providers give every call the same one. */
  private readonly calls = new Map<string, Call>()
  private text = ''

  constructor(
    private readonly toolUse: ToolUse,
    private readonly ledger: Ledger,
  ) {}

  said(text: string): Observation[] {
    this.text += text
    return []
  }

  takeReply(): Observation[] {
    const { text } = this
    this.text = ''
    return text ? [{ type: 'reply', text: clip(text, LIMITS.replyCharacters) }] : []
  }

  called({ uuid: id, stepUuid, name: tool, args }: z.infer<typeof ToolCall>): Observation[] {
    const input = Input.parse(args)
    const command = tool === 'Bash' ? String(input.command) : undefined
    const skill = tool === 'Skill' ? String(input.skill ?? Object.values(input)[0]) : undefined
    const call = { id, tool, input, command, skill }
    this.calls.set(id, call)
    this.ledger.settle(stepUuid)
    this.ledger.expect(id, phrase('doubt.named-no-result', { tool }))
    return this.toolUse.call(call)
  }

  answered({ parentUuid: id, result: { output, isError } }: z.infer<typeof ToolResult>): Observation[] {
    const call = this.calls.get(id)
    if (!call) return (this.ledger.doubt(phrase('doubt.call-missing')), [])
    const exitCode = (isError && call.command && Number(EXIT_CODE.exec(output)?.[1])) || undefined
    const status = !isError ? 'ok' : !exitCode && REFUSED.test(output) ? 'denied' : 'error'
    const result: CallResult = { status, output, exitCode }
    const observations = this.toolUse.result(call, result)
    this.ledger.settle(id)
    if (isError) return observations
    this.ledger.succeeded(call, observations, true)
    // The instructions follow in a message of their own, which alone says where they are from.
    if (call.skill !== undefined) this.ledger.expect(`skill ${call.skill.toLowerCase()}`, phrase('doubt.which-copy'))
    if (/^Agent(Swarm)?$/.test(call.tool)) this.ledger.expect('subagent', phrase('doubt.subagent-missing'))
    return observations
  }
}
