import type { Lack, Observation } from '../../domain/model/evidence'
import { oneLine } from '../../domain/model/words'
import type { StagedSkill } from '../agents/agent'
import { lackOf, lostServer } from '../requirements/lack'
import type { Answer } from './answers'

/** An outage or a refusal that a mock plays is part of the case. It must not be taken for one of this machine's. */
export class Played {
  private readonly outages: { readonly kind: Lack['kind']; readonly text: string }[] = []
  private readonly errors = new Set<string>()

  constructor(private readonly skill: StagedSkill) {}

  note(name: string, { result, stderr, exitCode }: Answer): void {
    const whole = oneLine(`${result}\n${stderr}`)
    if (exitCode !== 0 && whole) this.errors.add(whole)
    for (const output of [result, stderr]) {
      const lack = name.includes('/')
        ? lostServer(`mcp__${name.replace('/', '__')}`, output)
        : lackOf({ command: '', output, hasFailed: true }, this.skill)
      if (lack) this.outages.push({ kind: lack.kind, text: oneLine(output) })
    }
  }

  /** The observation, less any such mistake. */
  corrected(seen: Observation): Observation {
    if (seen.type !== 'tool-result') return seen
    const { lack, ...result } = seen
    const output = oneLine(seen.output)
    if (seen.status === 'denied' && this.errors.has(output)) return { ...result, status: 'error' }
    return this.outages.some(({ kind, text }) => kind === lack?.kind && output.includes(text)) ? result : seen
  }
}
