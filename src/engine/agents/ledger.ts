import type { Observation } from '../../domain/model/evidence'
import type { StagedSkill } from './agent'
import { listed, xmlEntries } from './skill-list'
import type { Call } from './tool-use'

/**
 * What was understood of one turn. An agent that changes its output drops out of our sight without a word, so a turn
 * counts as whole only if all that is known to have happened in it was also read.
 */
export class Ledger {
  private readonly owed = new Map([['prompt', 'the turn has no prompt']])
  private readonly paid = new Set<string>()

  /** `knownTools` matches those whose meaning the adapter knows. */
  constructor(
    private readonly skill: StagedSkill,
    private readonly knownTools: RegExp,
  ) {}

  /** Unless `key` is settled in this turn, before or after, the turn is in doubt for this reason. */
  expect(key: string, reason: string): void {
    this.owed.set(key, reason)
  }

  settle(key: string): void {
    this.paid.add(key)
  }

  doubt(reason: string): void {
    this.expect(reason, reason)
  }

  /** The skills that a system prompt offers. */
  listing(prompt: string): Observation[] {
    const entries = xmlEntries(prompt)
    if (entries.length > 0 || !prompt.includes(`>${this.skill.name}<`)) return [listed(entries, this.skill)]
    this.doubt('its list of skills has a new shape')
    return []
  }

  /** A call may hide a load if its output is not where it was, or if it is the skill tool under a new name. */
  succeeded({ tool, input }: Call, read: readonly Observation[], hasOutput: boolean): void {
    if (read.some(({ type }) => type === 'skill-loaded') || tool.startsWith('mcp__')) return
    const isAboutSkill = /skill/i.test(tool) || JSON.stringify(input).includes(JSON.stringify(this.skill.name))
    if (isAboutSkill && !this.knownTools.test(tool)) this.doubt(`the unknown tool ${tool} may have loaded the skill`)
    if (!hasOutput) this.doubt(`a call to ${tool} has no output`)
  }

  /** Why the turn that has just ended cannot be believed, if so. */
  close(): string | false {
    const [, unpaid] = [...this.owed].find(([key]) => !this.paid.has(key)) ?? []
    this.owed.clear()
    this.paid.clear()
    return unpaid ?? false
  }
}
