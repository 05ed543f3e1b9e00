import type { Observation } from '../../domain/model/evidence'
import { identityOf, type Phrase } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import type { StagedSkill } from './agent'
import { listed, xmlEntries } from './skill-list'
import type { Call } from './tool-use'

/**
 * Tracks what was understood of one turn. An agent can change its output format without notice, so a turn counts as
 * complete only if everything known to have happened in it was also parsed.
 */
export class Ledger {
  private readonly owed = new Map([['prompt', phrase('doubt.no-prompt')]])
  private readonly paid = new Set<string>()

  /** `knownTools` matches those whose meaning the adapter knows. */
  constructor(
    private readonly skill: StagedSkill,
    private readonly knownTools: RegExp,
  ) {}

  /** Unless `key` is settled in this turn, before or after, the turn is in doubt for this reason. */
  expect(key: string, reason: Phrase): void {
    this.owed.set(key, reason)
  }

  settle(key: string): void {
    this.paid.add(key)
  }

  doubt(reason: Phrase): void {
    this.expect(identityOf(reason), reason)
  }

  /** The skills that a system prompt offers. */
  listing(prompt: string): Observation[] {
    const entries = xmlEntries(prompt)
    if (entries.length > 0 || !prompt.includes(`>${this.skill.name}<`)) return [listed(entries, this.skill)]
    this.doubt(phrase('doubt.list-format'))
    return []
  }

  /** A call may hide a load if its output is not where it was, or if it is the skill tool under a new name. */
  succeeded({ tool, input }: Call, read: readonly Observation[], hasOutput: boolean): void {
    if (read.some(({ type }) => type === 'skill-loaded') || tool.startsWith('mcp__')) return
    const isAboutSkill = /skill/i.test(tool) || JSON.stringify(input).includes(JSON.stringify(this.skill.name))
    if (isAboutSkill && !this.knownTools.test(tool)) this.doubt(phrase('doubt.unknown-tool', { tool }))
    if (!hasOutput) this.doubt(phrase('doubt.no-output', { tool }))
  }

  /** Why the turn that has just ended cannot be believed, if so. */
  close(): Phrase | false {
    const [, unpaid] = [...this.owed].find(([key]) => !this.paid.has(key)) ?? []
    this.owed.clear()
    this.paid.clear()
    return unpaid ?? false
  }
}
