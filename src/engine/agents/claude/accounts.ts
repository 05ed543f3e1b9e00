import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import type { Phrase } from '../../../domain/model/phrase'
import { phrase } from '../../../messages/phrase'
import type { StagedSkill } from '../agent'
import { Instructions } from '../instructions'
import { stringsIn } from '../tool-use'
import type { AssistantRecord, ToolCall } from './records'

const CALL_ID = /"type":"tool_use","id":"([^"]+)"/g
const REPORTED = /<tool-use-id>(.*?)</g
const DELEGATES = /^(Agent|Task|Workflow)$/
/** Claude Code fills in arguments, variables and commands before it sends such a line. */
const FILLED_IN = /\$|!`/

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1)

/**
 * A miss counts only if the whole turn was understood. This compares what the output mentions with what was parsed, so
 * that a load in a new format is noticed.
 */
export class Accounts {
  private readonly instructions: Instructions
  private readonly read = new Set<Observation['type']>()
  private readonly calls = new Map<string, string>()
  private readonly results = new Set<string>()
  /** The calls that the stream, or a result, speaks of. */
  private readonly mentioned = new Set<string>()
  /** Calls whose work goes on in the background, until it is reported. */
  private readonly atWork = new Set<string>()
  private readonly reported = new Set<string>()
  /** By message that stopped in order to call a tool: whether that call was read. */
  private readonly stops = new Map<string, boolean>()
  private readonly seen = new Set<
    'instructions' | 'their-source' | 'entry' | 'list' | 'use' | 'delegation' | 'subagent'
  >()

  constructor(private readonly skill: StagedSkill) {
    this.instructions = new Instructions(skill, FILLED_IN)
  }

  private holdsInstructions(line: string): boolean {
    return line.startsWith('{') && this.instructions.areIn(stringsIn(parseJson(line)).join('\n'))
  }

  /** A line of a transcript, with what was made of it. */
  line(line: string, observations: readonly Observation[]): void {
    const { plugin, folder } = this.skill
    const name = inJson(plugin ? `${plugin.name}:${basename(folder)}` : this.skill.name)
    const { seen } = this
    for (const each of observations) {
      this.read.add(each.type)
      if (each.type === 'skills-listed' && each.includesStaged) seen.add('list')
      if (each.type !== 'tool-result') continue
      this.results.add(each.id)
      this.mentioned.add(each.id)
      if (each.status === 'ok' && DELEGATES.test(this.calls.get(each.id) ?? '')) seen.add('delegation')
      if (line.includes('"status":"async_launched"')) this.atWork.add(each.id)
    }
    for (const [, id = ''] of line.matchAll(REPORTED)) this.reported.add(id)
    // A prompt, a description or another skill may hold the same lines.
    if (this.holdsInstructions(line))
      seen.add(observations.some(({ type }) => type !== 'usage') ? 'their-source' : 'instructions')
    if (line.includes(`"attributionSkill":"${name}"`)) seen.add('use')
    if (line.includes(`- ${name}: `) || (/"type":"\w*skill/.test(line) && line.includes(`"${name}"`))) seen.add('entry')
  }

  /** A line of a headless session's stream, which is a second witness to its transcript. */
  streamed(line: string): void {
    for (const [, id = ''] of line.matchAll(CALL_ID)) this.mentioned.add(id)
    if (this.holdsInstructions(line)) this.seen.add('instructions')
  }

  message({ id = '', content, stop_reason }: AssistantRecord['message'], isSubagent: boolean): void {
    if (isSubagent) this.seen.add('subagent')
    const calls = content.filter((block) => block.type === 'tool_use')
    if (calls.length > 0 || /tool|call/.test(stop_reason ?? ''))
      this.stops.set(id, calls.length > 0 || this.stops.get(id) === true)
    for (const call of calls) {
      this.calls.set(call.id, call.name)
      if (this.asksInNewForm(call)) this.seen.add('use')
    }
  }

  private asksInNewForm({ name, input }: ToolCall): boolean {
    if (name === 'Skill') return typeof input.skill !== 'string'
    return /skill/i.test([name, ...Object.keys(input)].join()) && Object.values(input).includes(this.skill.name)
  }

  /** Why the turn cannot count as a miss, if so. */
  get doubt(): Phrase | false {
    const { seen, calls } = this
    const doubts = [
      ['no-prompt', !this.read.has('prompt')],
      ['call-missing', [...this.mentioned].some((id) => !calls.has(id)) || [...this.stops.values()].includes(false)],
      ['no-result', [...calls.keys()].some((id) => !this.results.has(id))],
      ['request-format', seen.has('use')],
      ['unknown-load', seen.has('instructions') && !seen.has('their-source')],
      ['subagent-missing', seen.has('delegation') && !seen.has('subagent')],
      ['subagent-running', [...this.atWork].some((id) => !this.reported.has(id))],
      ['list-format', seen.has('entry') && !seen.has('list') && existsSync(this.skill.folder)],
    ] as const
    const [doubt] = doubts.find(([, applies]) => applies) ?? []
    return doubt ? phrase(`doubt.${doubt}`) : false
  }
}
