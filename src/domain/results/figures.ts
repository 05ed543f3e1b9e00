import { groupBy } from '../model/group'
import { estimateOf, meanOf, pooled, rateOf, sum, type Estimate, type Mean, type Rate } from '../model/statistics'
import { isUnmeasured, type Digest } from './digest'

type Reader = (digests: readonly Digest[]) => Rate

/** Each of one case's attempts. The trigger rates follow the evidence, and the pass rate the verdicts. */
export const RATES = {
  passRate: (all) => rateOf(all, ({ verdict }) => verdict),
  triggerRate: (all) => rateOf(all, ({ routes, triggering }) => (routes === 'trigger' ? triggering : null)),
  falseTriggerRate: (all) =>
    rateOf(all, ({ routes, triggering }) => (routes === 'no-trigger' ? triggering : null), 'fail'),
  /** Whatever the case expects. */
  loadRate: (all) =>
    rateOf(all, ({ outcome }) => (outcome === 'not-measured' ? null : outcome === 'loaded' ? 'pass' : 'fail')),
} satisfies Record<string, Reader>

/** Each case weighs the same in a rate's share and in the mean score, however often it was run. */
export interface Figures extends Readonly<Record<keyof typeof RATES, Estimate>> {
  /** Over the attempts in which the skill loaded: required fields that were there, and expectations on steps that were met. */
  readonly fieldCompleteness: Rate
  readonly stepAdherence: Rate
  /** Attempts that are in no pass rate, because something kept them from being measured. */
  readonly notMeasured: number
  /** Over cases. */
  readonly meanScore: Mean
}

export function scoresIn(digests: readonly Digest[]): number[] {
  return digests.filter(({ score, scoreCounts }) => scoreCounts && score !== null).map(({ score }) => score ?? 0)
}

export function caseScore(digests: readonly Digest[]): number | null {
  return meanOf(scoresIn(digests)).mean
}

/** Each list is the attempts at one case. */
export function figuresOf(byCase: readonly (readonly Digest[])[]): Figures {
  const estimate = (read: Reader): Estimate => estimateOf(byCase.map(read))
  const parts = (key: 'fields' | 'steps'): Rate => pooled(byCase.map((own) => pooled(own.map((each) => each[key]))))
  return {
    passRate: estimate(RATES.passRate),
    triggerRate: estimate(RATES.triggerRate),
    falseTriggerRate: estimate(RATES.falseTriggerRate),
    loadRate: estimate(RATES.loadRate),
    fieldCompleteness: parts('fields'),
    stepAdherence: parts('steps'),
    notMeasured: sum(byCase.map((own) => own.filter(isUnmeasured).length)),
    meanScore: meanOf(byCase.map(caseScore)),
  }
}

export function byCase<Each extends Digest>(digests: readonly Each[]): Each[][] {
  return [...groupBy(digests, ({ caseId }) => caseId).values()]
}
