import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import type { Phrase } from '../../../domain/model/phrase'
import { phrase } from '../../../messages/phrase'
import type { StagedSkill } from '../agent'
import { Instructions, namesPath } from '../instructions'
import { stringsIn } from '../tool-use'
import { isTable, tableAt } from './config'

/** What the model itself gives. Each of its responses has one of these. */
const CALLS = /^(custom_tool|function|tool_search|web_search|image_generation)_call$/
const OUTPUTS = /^(custom_tool_call|function_call|tool_search)_output$/
/** These repeat what the model or the user has said, which may quote anything. */
const ECHOES = ['UserMessage', 'AgentMessage', 'Reasoning', 'reasoning', 'task_complete', 'compacted']
/** A command that prints a whole file, and nothing else. */
const PRINTS = /^(cat|type|gc|Get-Content)\s(?!.*-(TotalCount|First|Head|Tail|Last)\b)[^|;&<>\n]*$/i

/** A model in code mode may print a tool's result as JSON. */
export function plainText(text: string): string {
  const value = /^\s*[[{"]/.test(text) ? parseJson(text) : undefined
  return value === undefined ? text : stringsIn(value).join('\n')
}

/**
 * A second reading of a rollout, which trusts no name or shape. A newer Codex could drop a load out of our sight without a
 * word, so a turn counts as whole only if all that shows in it here was also understood.
 */
export class Audit {
  private readonly instructions: Instructions
  private readonly seen = new Set<Observation['type'] | 'load' | 'mention'>()
  private readonly asked: string[] = []
  /** The calls that print the staged SKILL.md. */
  private readonly reads = new Set<string>()
  private doubt: Phrase | null = null
  private shownIn: string | null = null
  private hasSpoken = false
  private hasGiven = false
  /** Responses with nothing in them that is known, less the compactions that explain them. */
  private blanks = 0
  private wasBlank = false

  constructor(
    private readonly skill: StagedSkill,
    private readonly prompt: string,
  ) {
    this.instructions = new Instructions(skill)
  }

  private noteUnderstood(observation: Observation): void {
    const { type } = observation
    this.seen.add(type)
    if (type === 'skill-glimpsed' || (type === 'skill-loaded' && observation.copy !== 'other-skill'))
      this.seen.add('load')
    if (type === 'skills-listed' && observation.skills.length === 0) this.seen.delete(type)
    if (type === 'tool-result' && observation.status !== 'ok') this.reads.delete(observation.id)
    if (type !== 'tool-call' || !PRINTS.test(observation.command ?? '')) return
    if (namesPath(observation.command?.replace(/\\+/g, '/') ?? '', `skills/${this.skill.name}/SKILL.md`))
      this.reads.add(observation.id)
  }

  private noteResponse(kind: string, payload: Readonly<Record<string, unknown>>): void {
    if (CALLS.test(kind) || payload.role === 'assistant') this.hasGiven = true
    if (payload.role === 'assistant')
      this.hasSpoken ||= stringsIn(payload.content).some((text) => text !== 'output_text' && text.trim())
    if (kind === 'compacted') this.blanks -= 1
    if (kind !== 'token_usage_record') return
    const { output_tokens: all, reasoning_output_tokens: reasoning = 0 } = tableAt(payload, 'usage')
    // A last response with nothing in it is an empty reply, which is told as that.
    if (this.wasBlank) this.blanks += 1
    this.wasBlank = !this.hasGiven && Number(all) > Number(reasoning) && this.seen.has('prompt')
    this.hasGiven = false
  }

  private noteText(kind: string, payload: Readonly<Record<string, unknown>>, record: unknown): void {
    if (CALLS.test(kind)) this.asked.push(...stringsIn(payload))
    if (CALLS.test(kind) || ECHOES.includes(kind) || payload.role === 'assistant') return
    const texts = stringsIn(record).filter((text) => text.trim() !== this.prompt.trim())
    const isList = (text: string): boolean =>
      payload.role === 'developer' && text.includes(`${this.skill.name}/SKILL.md`)
    if (texts.some(isList)) this.seen.add('mention')
    const text = texts.filter((each) => !isList(each)).map(plainText)
    const loads = this.instructions.loadsIn(this.asked.join('\n'), text.join('\n'))
    if (loads.some((load) => load.type === 'skill-loaded' && load.copy === 'staged')) this.shownIn ??= kind
  }

  /** `observations` are what was understood of this record. */
  note(record: unknown, kind: string | undefined, observations: readonly Observation[], isSubagent: boolean): void {
    for (const observation of observations) this.noteUnderstood(observation)
    if (!isTable(record)) return
    const [payload, name] = [tableAt(record, 'payload'), kind ?? 'nameless']
    if (record.type === 'response_item' && 'call_id' in payload && !CALLS.test(name) && !OUTPUTS.test(name))
      this.doubt = phrase('doubt.call-kind', { kind: name })
    if (!isSubagent) this.noteResponse(name, payload)
    // A question to the model has no skill.
    if (this.skill.content && !this.seen.has('load')) this.noteText(name, payload, record)
  }

  private findDoubt(): Phrase | false {
    const { seen } = this
    if (!seen.has('prompt')) return phrase('doubt.no-prompt')
    if (this.hasSpoken && !seen.has('reply')) return phrase('doubt.reply-format')
    if (seen.has('mention') && !seen.has('skills-listed')) return phrase('doubt.list-format')
    if (this.blanks > 0) return phrase('doubt.unexplained-tokens')
    if (seen.has('load')) return false
    if (this.shownIn) return phrase('doubt.instructions-elsewhere', { kind: this.shownIn })
    return this.reads.size > 0 && phrase('doubt.garbled-skill')
  }

  /** Why the turn that has just ended cannot be believed, if so. */
  close(): Phrase | false {
    const doubt = this.doubt ?? this.findDoubt()
    this.doubt = this.shownIn = null
    this.hasSpoken = this.hasGiven = this.wasBlank = false
    this.blanks = 0
    this.reads.clear()
    return doubt
  }
}
