import { basename } from 'node:path'
import type { Observation } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { clip } from '../../../domain/model/words'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase } from '../../../messages/phrase'
import type { Guarded, Session, StagedSkill } from '../agent'
import { apiFailure, cutShort, failed, type Named } from '../failures'
import { grantOf } from '../grants'
import { serversFailed } from '../mcp'
import { on, Records } from '../records'
import { listed } from '../skill-list'
import { isSamePath } from '../spelling'
import { ToolUse, type Call } from '../tool-use'
import { Accounts } from './accounts'
import {
  Assistant,
  Attachment,
  CallStarted,
  System,
  textOf,
  User,
  type AssistantRecord,
  type AttachmentRecord,
  type ToolCall,
  type ToolResult,
  type UserRecord,
} from './records'
import { plainName } from './plugin'
import { Tokens } from './tokens'

const LOAD_LINE = /^Base directory for this skill: (.+)/
const SLASH_COMMAND = /<command-name>(.*?)<\/command-name>(?:\s*<command-args>([^]*)<\/command-args>)?/
/** A description may run over several lines. */
const LIST_ENTRY = /^- (.+?)(?: \(.*?\))?(?:: (.*(?:\n(?!- ).+)*)|$)/gm
/** What it writes in place of a reply that the model did not give. */
const PLACEHOLDER = /^(\(no content\)|\[Empty text removed\]|No response requested\.)$/
const CUTS = ['max_tokens', 'model_context_window_exceeded']
const TAKES_TIME = /^(Bash|PowerShell|Web|mcp__)/
const SHELL_INPUT = /^<bash-input>([^]*)<\/bash-input>/

type Asking = Extract<Observation, { type: 'permission-asked' }>

/** Turns Claude Code's transcript, line by line, into evidence. */
export class Transcript {
  session: Session | null = null
  /** Every Stop hook has run, and none sent the model back to work. */
  isStopping = false
  /** The MCP servers that had not yet started at the last request. */
  pendingServers: readonly string[] = []
  readonly tokens = new Tokens()
  /** Until the skill loads, or the first turn ends: only then could there be a miss. */
  accounts: Accounts | null
  private readonly toolUse: ToolUse
  private readonly records: Records
  private readonly calls = new Map<string, Call & { started: boolean }>()
  private readonly requested: Asking[] = []
  private readonly asked = new Set<string>()
  /** A slash or shell command, which starts a turn only if the model then answers. */
  private command: string | null = null
  /** The Skill tool reported success for our skill's name, and no path has yet shown which copy it loaded. */
  private unconfirmed = false
  private hasLoaded = false
  private hasFinalReply = false
  private isInTurn = false
  /** It asks the model to go on after a cut, but the pieces need not make up the reply that was meant. */
  private isCut = false

  constructor(
    private readonly skill: StagedSkill,
    guarded: Guarded,
    private readonly cli: Named,
    readonly requiredServers?: readonly string[],
  ) {
    this.toolUse = new ToolUse(skill, guarded)
    this.accounts = new Accounts(skill)
    this.records = new Records(cli, (record) => (record as { type?: string } | null | undefined)?.type, {
      user: on(User, (record, isSubagent) => this.user(record, isSubagent)),
      assistant: on(Assistant, (record, isSubagent) => [...this.startCommand(), ...this.assistant(record, isSubagent)]),
      'call-started': on(CallStarted, ({ toolUseId }) => {
        const call = this.calls.get(toolUseId)
        if (call) call.started = true
        return this.answered(toolUseId)
      }),
      attachment: on(Attachment, (record, isSubagent) => (isSubagent ? [] : this.attachment(record))),
      system: on(System, ({ subtype, pendingBackgroundAgentCount, pendingWorkflowCount, hookErrors }, isSubagent) => {
        if (subtype === 'api_error') return [{ type: 'api-retried' }]
        if (isSubagent) return []
        if (subtype === 'stop_hook_summary') this.isStopping = hookErrors.length === 0
        // With a subagent still at work in the background, the model has more to say.
        return subtype === 'turn_duration' && pendingBackgroundAgentCount + pendingWorkflowCount === 0
          ? this.ended()
          : []
      }),
    })
  }

  read(line: string, isSubagent: boolean): Observation[] {
    const observations = this.records.read(line, isSubagent)
    this.accounts?.line(line, observations)
    const isDecided = (each: Observation): boolean =>
      each.type === 'turn-ended' || (each.type === 'skill-loaded' && each.copy === 'staged')
    if (observations.some(({ type }) => type === 'turn-ended')) this.isInTurn = false
    if (observations.some(isDecided)) this.accounts = null
    return observations
  }

  /** Of a call that has not ended. */
  inputOf(id: string): Call['input'] | undefined {
    return this.calls.get(id)?.input
  }

  permissionRequested(hook: { readonly tool_name?: string | undefined }): void {
    this.requested.push({ type: 'permission-asked', tool: hook.tool_name ?? '', ...grantOf(hook, this.skill) })
  }

  /** A hook can run ahead of the transcript, so a request waits here for its call. */
  openQuestions(): Observation[] {
    return this.requested.splice(0).flatMap((request): Observation[] => {
      const call = [...this.calls.values()].find(
        (each) => each.tool === request.tool && !each.started && !this.asked.has(each.id),
      )
      if (call) this.asked.add(call.id)
      else this.requested.push(request)
      return call ? [request] : []
    })
  }

  ended(): Observation[] {
    const doubt = this.unconfirmed
      ? phrase('doubt.which-copy')
      : this.hasFinalReply
        ? this.accounts?.doubt
        : phrase('doubt.no-reply')
    this.accounts = null
    this.unconfirmed = this.hasFinalReply = this.isInTurn = this.isStopping = false
    this.requested.length = 0
    const { isCut } = this
    this.isCut = false
    const end = this.records.completed(doubt)
    return isCut ? failed(cutShort(this.cli)) : end
  }

  private startCommand(): Observation[] {
    const text = this.command
    this.command = null
    return text === null ? [] : [{ type: 'prompt', text }]
  }

  private answered(callId: string, isLate = false): Observation[] {
    return this.asked.delete(callId) ? [{ type: 'permission-answered', ...(isLate && { isLate }) }] : []
  }

  private attachment({ attachment }: AttachmentRecord): Observation[] {
    const { type, content, prompt, origin, failedMcpServers, needsAuthMcpServers } = attachment
    if (type === 'deferred_tools_delta') {
      this.pendingServers = attachment.pendingMcpServers
      const servers = [...failedMcpServers.map(({ name }) => name), ...needsAuthMcpServers]
      return serversFailed(servers, this.requiredServers)
    }
    if (type === 'skill_listing' && typeof content === 'string') return [this.listed(content)]
    const isTyped = type === 'queued_command' && origin?.kind === 'human'
    return isTyped ? [{ type: 'prompt', text: typeof prompt === 'string' ? prompt : '' }] : []
  }

  private listed(content: string): Observation {
    const entries = [...content.matchAll(LIST_ENTRY)].map(([text, name = '', description = '']) => ({
      name: plainName(this.skill, name),
      description,
      text,
    }))
    return listed(entries, this.skill)
  }

  private loaded(folder: string): Observation {
    const name = isSamePath(this.skill.folder, folder) ? this.skill.name : basename(folder)
    if (name === this.skill.name) [this.hasLoaded, this.unconfirmed] = [true, false]
    return this.toolUse.loaded(folder, name)
  }

  private user(record: UserRecord, isSubagent: boolean): Observation[] {
    const { content } = record.message
    const results = content.flatMap((block) => (block.type === 'tool_result' ? this.result(block, record) : []))
    const text = textOf(content)
    const isOwn = record.isMeta || record.isCompactSummary
    const isTyped = !isSubagent && !isOwn && (record.origin?.kind ?? 'human') === 'human'
    const folder = record.isMeta || isSubagent ? LOAD_LINE.exec(text)?.[1] : undefined
    if (folder) return [...this.startCommand(), this.loaded(folder.trim())]
    if (!isTyped || !text || results.length > 0) return results
    if (!record.origin && text.startsWith('[Request interrupted by user')) {
      return [{ type: 'turn-ended', failure: INTERRUPTED }]
    }

    const slash = text.startsWith('<command-') ? SLASH_COMMAND.exec(text) : null
    const shell = SHELL_INPUT.exec(text)
    if (slash) this.command = `${slash[1]} ${slash[2] ?? ''}`
    else if (shell) this.command = `!${shell[1]}`
    // What the tester types during a turn says who it is from.
    else if (!/^<(local-command|bash)-/.test(text) && (record.origin || !this.isInTurn)) {
      this.isInTurn = true
      this.command = null
      this.isCut = false
      return [{ type: 'prompt', text }]
    }
    return []
  }

  private assistant(
    { message, isApiErrorMessage, error, effort }: AssistantRecord,
    isSubagent: boolean,
  ): Observation[] {
    const text = textOf(message.content)
    if (isApiErrorMessage) {
      const failure = apiFailure(this.cli, text, error)
      return isSubagent ? this.records.subagentFailed(failure) : failed(failure)
    }
    if (!isSubagent) this.session ??= { model: message.model, effort }
    const observations: Observation[] = []
    if (text && !isSubagent && !PLACEHOLDER.test(text))
      observations.push({ type: 'reply', text: clip(text, LIMITS.replyCharacters) })
    for (const block of message.content) if (block.type === 'tool_use') observations.push(...this.call(block))
    if (!isSubagent) [this.hasFinalReply, this.isStopping] = [message.stop_reason !== 'tool_use', false]
    // What came before a call is no part of the reply.
    if (!isSubagent && message.stop_reason === 'tool_use') this.isCut = false
    if (!isSubagent && text && CUTS.includes(message.stop_reason ?? '')) this.isCut = true
    this.accounts?.message(message, isSubagent)
    return [...observations, ...this.tokens.ofMessage(message)]
  }

  private call({ id, name: tool, input }: ToolCall): Observation[] {
    const command = typeof input.command === 'string' && /^(Bash|PowerShell)$/.test(tool) ? input.command : undefined
    const skill = tool === 'Skill' ? plainName(this.skill, String(input.skill).replace(/^\//, '')) : undefined
    const call = { id, tool, input, command, skill, started: false }
    this.calls.set(id, call)
    return this.toolUse.call(call)
  }

  private result({ tool_use_id: id, content, is_error }: ToolResult, record: UserRecord): Observation[] {
    const call: Call = this.calls.get(id) ?? { id, tool: '', input: {} }
    this.calls.delete(id)
    // A request that was answered before its call was read is over too.
    const at = this.requested.findIndex(({ tool }) => tool === call.tool)
    if (!this.asked.has(id) && at >= 0) this.requested.splice(at, 1)
    const output = textOf(content)
    const failedWith = is_error ? /^Exit code (\d+)/.exec(output)?.[1] : undefined
    const status = !is_error ? 'ok' : record.toolDenialKind ? 'denied' : 'error'
    const exitCode = failedWith ? Number(failedWith) : undefined
    const observations = [
      ...this.answered(id, status !== 'denied' && TAKES_TIME.test(call.tool)),
      ...this.toolUse.result(call, { status, exitCode, output }),
    ]
    if (call.skill === undefined || status !== 'ok') return observations
    // Bundled skills have no folder, so their result is all that shows the load.
    if (call.skill !== this.skill.name) return [...observations, this.toolUse.loaded('', call.skill)]
    this.unconfirmed = !this.hasLoaded
    return observations
  }
}
