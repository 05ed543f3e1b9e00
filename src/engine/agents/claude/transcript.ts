import { basename } from 'node:path'
import { INTERRUPTED, type Observation } from '../../../domain/evidence'
import { LIMITS } from '../../../domain/limits'
import { clip, oneLine } from '../../../domain/words'
import type { Guarded, StagedSkill } from '../agent'
import { ToolUse } from '../tool-use'
import { apiFailure, unreadable } from './failures'
import { parseJson } from '../../json'
import { RECORD_TYPES, textOf, TranscriptRecord } from './records'
import type { AssistantRecord, ToolCall, ToolResult, UserRecord } from './records'

const LOAD_LINE = /^Base directory for this skill: (.+)/
const SLASH_COMMAND = /<command-name>(.*?)<\/command-name>(?:\s*<command-args>([^]*)<\/command-args>)?/
const SHELL_INPUT = /^<bash-input>([^]*)<\/bash-input>/

/** Turns Claude Code's transcript, line by line, into evidence. */
export class Transcript {
  private readonly toolUse: ToolUse
  private readonly calls = new Map<string, ToolCall & { started: boolean }>()
  private readonly counted = new Set<string>()
  private readonly requested: string[] = []
  private readonly asked = new Set<string>()
  /** A slash or shell command, which starts a turn only if the model then answers. */
  private command: string | null = null
  /** The Skill tool reported success for our skill's name, and no path has yet shown which copy it loaded. */
  private unconfirmed = false
  private hasLoaded = false
  private hasFinalReply = false
  private fault: string | null = null

  constructor(
    private readonly skill: StagedSkill,
    guarded: Guarded,
    private readonly version: string,
  ) {
    this.toolUse = new ToolUse(skill, guarded)
  }

  read(line: string, isSubagent: boolean): Observation[] {
    const value = parseJson(line) as { type?: string } | undefined
    if (value && !RECORD_TYPES.includes(value.type ?? '')) return []
    const record = TranscriptRecord.safeParse(value).data
    switch (record?.type) {
      case undefined:
        this.fault = value ? `a ${value.type} record has a new shape` : 'a line is not JSON'
        return []
      case 'user':
        return this.user(record, isSubagent)
      case 'assistant':
        return [...this.startCommand(), ...this.assistant(record, isSubagent)]
      case 'call-started': {
        const call = this.calls.get(record.toolUseId)
        if (call) call.started = true
        return this.answered(record.toolUseId)
      }
      case 'attachment': {
        const { type, content, prompt, origin } = record.attachment
        if (isSubagent) return []
        if (type === 'skill_listing' && typeof content === 'string') return [this.listed(content)]
        const isTyped = type === 'queued_command' && origin?.kind === 'human'
        return isTyped ? [{ type: 'prompt', text: typeof prompt === 'string' ? prompt : '' }] : []
      }
      case 'system': {
        // With a subagent still at work in the background, the model has more to say.
        const isOver = record.subtype === 'turn_duration' && record.pendingBackgroundAgentCount === 0
        return isOver && !isSubagent ? [this.ended()] : []
      }
    }
  }

  permissionRequested(tool: string): void {
    this.requested.push(tool)
  }

  /** A hook can run ahead of the transcript, so a request waits here for its call. */
  openQuestions(): Observation[] {
    return this.requested.splice(0).flatMap((tool): Observation[] => {
      const call = [...this.calls.values()].find(
        ({ name, id, started }) => name === tool && !started && !this.asked.has(id),
      )
      if (call) this.asked.add(call.id)
      else this.requested.push(tool)
      return call ? [{ type: 'permission-asked', tool }] : []
    })
  }

  /** The Stop hook fired, and no end-of-turn record followed. */
  stopped(): Observation[] {
    if (!this.hasFinalReply && !this.fault) return []
    return [this.ended()]
  }

  private ended(): Observation {
    const fault = this.fault ?? (this.unconfirmed ? 'it does not show which copy of the skill loaded' : null)
    const what = fault ?? (this.hasFinalReply ? null : 'the turn ended with no reply')
    this.fault = null
    this.unconfirmed = this.hasFinalReply = false
    this.requested.length = 0
    return { type: 'turn-ended', failure: what ? unreadable(this.version, what) : null }
  }

  private startCommand(): Observation[] {
    const text = this.command
    this.command = null
    return text === null ? [] : [{ type: 'prompt', text }]
  }

  private answered(callId: string): Observation[] {
    return this.asked.delete(callId) ? [{ type: 'permission-answered' }] : []
  }

  private listed(content: string): Observation {
    const skills = [...content.matchAll(/^- (.+?)(?: \(.*?\))?(?:: |$)/gm)].map(([, name = '']) => name)
    return { type: 'skills-listed', skills, includesStaged: skills.includes(this.skill.name) }
  }

  private loaded(folder: string): Observation {
    const skill = basename(folder)
    const isNamesake = skill === this.skill.name
    if (isNamesake) [this.hasLoaded, this.unconfirmed] = [true, false]
    const copy = folder === this.skill.folder ? 'staged' : isNamesake ? 'other-copy' : 'other-skill'
    return { type: 'skill-loaded', skill, copy, inferred: false }
  }

  private user(record: UserRecord, isSubagent: boolean): Observation[] {
    const { content } = record.message
    const results = content.flatMap((block) => (block.type === 'tool_result' ? this.result(block, record) : []))
    const text = textOf(content)
    const isTyped = !isSubagent && !record.isMeta && (record.origin?.kind ?? 'human') === 'human'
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
    else if (!/^<(local-command|bash)-/.test(text)) {
      this.command = null
      return [{ type: 'prompt', text }]
    }
    return []
  }

  private assistant({ message, isApiErrorMessage, error }: AssistantRecord, isSubagent: boolean): Observation[] {
    const text = textOf(message.content)
    if (isApiErrorMessage) return isSubagent ? [] : [{ type: 'turn-ended', failure: apiFailure(error, text) }]
    const observations: Observation[] = []
    if (text && !isSubagent) observations.push({ type: 'reply', text: clip(text, LIMITS.replyCharacters) })
    for (const block of message.content) if (block.type === 'tool_use') observations.push(...this.call(block))
    if (!isSubagent) this.hasFinalReply = message.stop_reason !== 'tool_use'

    // Each block of a message is a record of its own, and repeats the message's usage.
    const { id, usage } = message
    if (id && usage && !this.counted.has(id)) {
      this.counted.add(id)
      const cached = (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0)
      const tokens = { inputTokens: (usage.input_tokens ?? 0) + cached, outputTokens: usage.output_tokens ?? 0 }
      observations.push({ type: 'usage', ...tokens })
    }
    return observations
  }

  private shorten(text: string): string {
    const { folder, workspace } = this.skill
    return clip(text.replaceAll(`${folder}/`, '').replaceAll(`${workspace}/`, ''), LIMITS.toolTextCharacters)
  }

  private call(call: ToolCall): Observation[] {
    this.calls.set(call.id, { ...call, started: false })
    const { id, name: tool, input } = call
    const command = typeof input.command === 'string' && /^(Bash|PowerShell)$/.test(tool) ? input.command : undefined
    const subject = [input.skill, input.file_path, input.pattern, input.url, input.query, input.description].find(
      (value) => typeof value === 'string',
    )
    const summary = oneLine(this.shorten(command ?? `${tool} ${subject ?? ''}`))
    return [
      { type: 'tool-call', id, tool, command, summary, isSkillRequest: tool === 'Skill' },
      ...this.toolUse.trespass(input),
    ]
  }

  private result({ tool_use_id: id, content, is_error }: ToolResult, record: UserRecord): Observation[] {
    const call = this.calls.get(id)
    this.calls.delete(id)
    // A request that was answered before its call was read is over too.
    if (call && !this.asked.has(id) && this.requested.includes(call.name)) {
      this.requested.splice(this.requested.indexOf(call.name), 1)
    }
    const output = textOf(content)
    const status = !is_error ? 'ok' : record.toolDenialKind ? 'denied' : 'error'
    const failedWith = is_error ? /^Exit code (\d+)/.exec(output)?.[1] : undefined
    const exitCode = failedWith ? Number(failedWith) : undefined
    const observations: Observation[] = [
      ...this.answered(id),
      { type: 'tool-result', id, status, exitCode, output: this.shorten(output) },
    ]
    if (call?.name === 'Skill') return [...observations, ...this.skillResult(call, status, output)]
    const load = status === 'denied' ? [] : this.toolUse.inferredLoad(call?.input, output)
    return [...observations, ...this.toolUse.trespass(output), ...load]
  }

  private skillResult({ input }: ToolCall, status: string, output: string): Observation[] {
    const skill = String(input.skill).replace(/^\//, '')
    const staged = skill === this.skill.name
    if (status !== 'ok') {
      const said = clip(oneLine(output.replace(/<\/?tool_use_error>/g, '')), 300)
      return [{ type: 'skill-denied', skill, staged, reason: status === 'denied' ? 'permission was refused.' : said }]
    }
    // Bundled skills have no folder, so their result is all that shows the load.
    if (!staged) return [{ type: 'skill-loaded', skill, copy: 'other-skill', inferred: false }]
    this.unconfirmed = !this.hasLoaded
    return []
  }
}
