import { existsSync } from 'node:fs'
import type { Observation } from '../../../domain/model/evidence'
import { parseSkillText } from '../../skills/front-matter'
import type { StagedSkill } from '../agent'
import type { AssistantRecord, ToolCall } from './records'

const CALL_ID = /"type":"tool_use","id":"([^"]+)"/g
const REPORTED = /<tool-use-id>(.*?)</g
const DELEGATES = /^(Agent|Task|Workflow)$/
/** Claude Code fills in arguments, variables and commands before it sends such a line. */
const FILLED_IN = /\$|!`/
const SHORTEST_LINE = 12
const TELLING_LINES = 3

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1)

/**
 * A miss needs proof that the whole turn was understood. This matches what the output mentions against what was read of
 * it, so that a load in a form that a later version has changed leaves something over.
 */
export class Accounts {
  /** The longest lines of the instructions, as they would stand in a record. */
  private readonly telling: string[]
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
    this.telling = parseSkillText(skill.content)
      .body.split('\n')
      .map((line) => line.trim())
      .filter((line) => line.length >= SHORTEST_LINE && !FILLED_IN.test(line))
      .sort((a, b) => b.length - a.length)
      .slice(0, TELLING_LINES)
      .map(inJson)
  }

  private holdsInstructions(line: string): boolean {
    return this.telling.length > 0 && this.telling.every((text) => line.includes(text))
  }

  /** A line of a transcript, with what was made of it. */
  line(line: string, observations: readonly Observation[]): void {
    const name = inJson(this.skill.name)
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
  get doubt(): string | false {
    const { seen, calls } = this
    const doubts = {
      'its transcript holds no prompt': !this.read.has('prompt'),
      'a tool call was not read':
        [...this.mentioned].some((id) => !calls.has(id)) || [...this.stops.values()].includes(false),
      'a tool call has no result': [...calls.keys()].some((id) => !this.results.has(id)),
      'a skill was asked for in a new form': seen.has('use'),
      'the instructions reached the model, but not in a load that is known':
        seen.has('instructions') && !seen.has('their-source'),
      'a subagent has no transcript': seen.has('delegation') && !seen.has('subagent'),
      'the turn ended with a subagent at work': [...this.atWork].some((id) => !this.reported.has(id)),
      'its list of skills has a new shape': seen.has('entry') && !seen.has('list') && existsSync(this.skill.folder),
    }
    return Object.entries(doubts).find(([, applies]) => applies)?.[0] ?? false
  }
}
