import type { Case } from '../model/case'
import { groupBy } from '../model/group'
import { keyOf } from '../model/key'
import type { Problem } from '../model/problem'
import { pooled, type Rate } from '../model/statistics'
import { compareRates, type RateChange } from './noise'
import { firstLoadOf, isRouted } from './routing'
import type { Progress, Sampling } from './sampling'
import { quorumOf } from './tally'

/** Two of each kind to choose on, and two to confirm on. */
export const FEWEST_OF_A_KIND = 4
const HELD_OUT = 0.4

/** A case on which descriptions are compared. */
export interface Probe {
  readonly case: Case
  /** The neighbour whose should-trigger case it is. This skill must leave it alone. */
  readonly owner: string | null
}

export type Split = Readonly<Record<'visible' | 'heldOut', readonly Probe[]>>

/** What one description did with one case. */
export interface Routing extends Rate {
  /** What loaded first in the attempts that went wrong. Null for no skill. */
  readonly wrong: readonly (string | null)[]
}

/** What one description did with some cases. */
export interface Trial {
  readonly description: string
  readonly runId: string
  /** By case id. */
  readonly cases: Readonly<Record<string, Routing>>
  /** The attempts that went right, among the measured. */
  readonly right: Rate
}

/** A new description against the current one, on the same cases. */
export interface TrialComparison extends RateChange {
  /** The neighbours from which it takes more prompts than the current one does. */
  readonly stealsFrom: readonly string[]
  /** How many cases may hide a loss: only the current description was measured, or only the new one, which went wrong. */
  readonly unmeasured: number
}

export interface Round {
  /** Null when the model proposed nothing usable, or nothing new. */
  readonly trial: Trial | null
  readonly comparison: TrialComparison | null
}

/** The most that an improvement can spend. */
export interface ImprovementPlan {
  readonly rounds: number
  readonly visible: number
  readonly heldOut: number
  /** How many of those are the neighbours' cases. */
  readonly guards: number
  readonly neighbours: number
  readonly attempts: number
}

/** Only `better` recommends the new description. */
export type Conclusion = 'better' | 'all-right' | 'no-gain' | 'unconfirmed' | 'worse' | 'stopped'

export interface Improvement {
  readonly folder: string
  readonly plan: ImprovementPlan
  readonly stage: 'current' | 'proposing' | 'trying' | 'confirming' | 'done'
  /** Of the sampling that is running. */
  readonly progress: Progress | null
  readonly attempts: number
  /** On the visible cases. */
  readonly current: Trial | null
  readonly rounds: readonly Round[]
  /** The best of those, if it beat the current one there. */
  readonly winner: string | null
  /** On the held-out cases. */
  readonly confirmation: TrialComparison | null
  readonly conclusion: Conclusion | null
  /** Why it stopped. */
  readonly problem: Problem | null
}

/** By a hash of the prompt within each kind of case, so that neither their order nor a second try changes the split. */
export function splitOf(probes: readonly Probe[]): Split {
  const kinds = [...groupBy(probes, (each) => (each.owner ? 'guard' : each.case.expect)).values()]
  const heldOut = new Set(
    kinds.flatMap((own) =>
      own
        .toSorted((a, b) => (keyOf(a.case.prompt) < keyOf(b.case.prompt) ? -1 : 1))
        .slice(0, Math.round(own.length * HELD_OUT)),
    ),
  )
  return { visible: probes.filter((each) => !heldOut.has(each)), heldOut: [...heldOut] }
}

export function trialOf({ id, cases, samples, skillName }: Sampling, description: string): Trial {
  const measured = groupBy(
    samples.filter((each) => each.purpose === 'candidate' && isRouted(each)),
    ({ caseId }) => caseId,
  )
  const routings = cases.map(({ id: caseId, expect }) => {
    const loads = (measured.get(caseId) ?? []).map((each) => firstLoadOf(each, skillName))
    const wrong = loads.filter((name) => (name === skillName) !== (expect === 'trigger'))
    return [caseId, { count: loads.length - wrong.length, of: loads.length, wrong: [...new Set(wrong)] }] as const
  })
  return { description, runId: id, cases: Object.fromEntries(routings), right: pooled(routings.map(([, own]) => own)) }
}

/** Whether enough of its cases were measured to compare it with another. */
export function isMeasured({ cases }: Trial): boolean {
  const all = Object.values(cases)
  return all.filter(({ of }) => of > 0).length >= quorumOf(all.length)
}

export function compareTrials(probes: readonly Probe[], current: Trial, tried: Trial): TrialComparison {
  const nothing = { count: 0, of: 0 }
  const rows = probes.map(({ case: { id }, owner }) => ({
    owner,
    pair: [current.cases[id] ?? nothing, tried.cases[id] ?? nothing] as const,
  }))
  const stolen = rows.flatMap(({ owner, pair: [a, b] }) => (owner && b.count / b.of < a.count / a.of ? owner : []))
  return {
    ...compareRates(rows.map(({ pair }) => pair)),
    stealsFrom: [...new Set(stolen)],
    unmeasured: rows.filter(({ pair: [a, b] }) => (a.of > 0 ? b.of === 0 : b.count < b.of)).length,
  }
}

export function isWorse({ sign, stealsFrom }: TrialComparison): boolean {
  return sign < 0 || stealsFrom.length > 0
}

/** A case that was not measured may hide a loss, so a gain needs them all. */
export function isGain(comparison: TrialComparison): boolean {
  return comparison.sign > 0 && !isWorse(comparison) && comparison.unmeasured === 0
}

/** The round with the greatest gain. The earliest wins a tie. */
export function bestOf(rounds: readonly Round[]): Trial | null {
  const shareOf = ({ comparison }: Round): number => comparison?.after.share ?? 0
  const gains = rounds.filter(({ comparison }) => comparison && isGain(comparison))
  return gains.toSorted((a, b) => shareOf(b) - shareOf(a))[0]?.trial ?? null
}
