import { groupBy } from '../model/group'
import { memo } from '../model/memo'
import { estimateOf, meanOf, pooled, sum, type Estimate, type Mean, type Rate } from '../model/statistics'
import { isUnmeasured, wasCutOff, type Digest } from './digest'
import { alwaysMadeOf } from './stopping'

/** The trigger rates follow the evidence, and the pass rate the verdicts. `loadRate` is whatever the case expects. */
type RateName = 'passRate' | 'triggerRate' | 'falseTriggerRate' | 'loadRate'

/** Each case weighs the same in a rate's share and in the mean score, however often it was run. */
export interface Figures extends Readonly<Record<RateName, Estimate>> {
  /** Over the attempts in which the skill loaded: required fields that were there, and expectations on steps that were met. */
  readonly fieldCompleteness: Rate
  readonly stepAdherence: Rate
  /** Attempts that are missing from a rate because they were not measured. A tester's verdict gives one no outcome. */
  readonly notMeasured: number
  /** Over cases. */
  readonly meanScore: Mean
}

type Scored = Pick<Digest, 'score' | 'scoreCounts'>

export function scoresIn(digests: readonly Scored[]): number[] {
  return digests.filter(({ score, scoreCounts }) => scoreCounts && score !== null).map(({ score }) => score ?? 0)
}

export function caseScore(digests: readonly Scored[]): number | null {
  return meanOf(scoresIn(digests)).mean
}

/** What one case's attempts add up to. */
interface Counts extends Record<RateName | 'triggering' | 'fieldCompleteness' | 'stepAdherence', Rate> {
  readonly notMeasured: number
  readonly sampled: number
  readonly score: number | null
}

/** In one pass, since a case may have thousands of attempts. */
function plainCounts(digests: readonly Digest[]): Counts {
  const zero = (): { count: number; of: number } => ({ count: 0, of: 0 })
  const [passRate, triggerRate, falseTriggerRate, loadRate] = [zero(), zero(), zero(), zero()]
  const [triggering, fieldCompleteness, stepAdherence] = [zero(), zero(), zero()]
  const add = (rate: ReturnType<typeof zero>, count: boolean | number, of = 1): void => {
    rate.count += Number(count)
    rate.of += of
  }
  const scored: Digest[] = []
  let [notMeasured, sampled] = [0, 0]
  for (const each of digests) {
    if (each.verdict) add(passRate, each.verdict === 'pass')
    if (each.outcome !== 'not-measured' && !wasCutOff(each)) add(loadRate, each.outcome === 'loaded')
    if (each.triggering === 'pass' || each.triggering === 'fail') {
      add(triggering, each.triggering === 'pass')
      if (each.routes === 'trigger') add(triggerRate, each.triggering === 'pass')
      if (each.routes === 'no-trigger') add(falseTriggerRate, each.triggering === 'fail')
    }
    add(fieldCompleteness, each.fields.count, each.fields.of)
    add(stepAdherence, each.steps.count, each.steps.of)
    notMeasured += Number(each.outcome === 'not-measured' || isUnmeasured(each))
    sampled += Number(each.requested !== null)
    if (each.score !== null) scored.push(each)
  }
  const rates = { passRate, triggerRate, falseTriggerRate, loadRate, triggering, fieldCompleteness, stepAdherence }
  return { ...rates, notMeasured, sampled, score: caseScore(scored) }
}

const ADJUSTED = ['passRate', 'triggerRate', 'falseTriggerRate', 'loadRate', 'triggering'] as const

/** It was made only because of what the samples before it showed. */
function isExtra({ mayStop, sample, requested }: Digest): boolean {
  return mayStop === true && sample > alwaysMadeOf(requested ?? 1)
}

/**
 * A cell that stops at its verdict ends on the sample that settled it, which biases `count / of`. The samples before that one
 * could have come in any order, so their mean is unbiased (Girshick, Mosteller and Savage, 1946), for every rate and wherever
 * the boundary lies. Among a case's runs, each weighs as much as the samples that it always makes, which no result affects.
 */
export const countsOf = memo((digests: readonly Digest[]): Counts => {
  const counts = plainCounts(digests)
  if (!digests.some(isExtra)) return counts
  const sure = plainCounts(digests.filter((each) => !isExtra(each)))
  const extended = [...groupBy(digests, ({ runId, target }) => runId + target.key).values()]
    .filter((run) => run.some(isExtra))
    .map((run) => {
      const last = Math.max(...run.map(({ sample }) => sample))
      return {
        first: plainCounts(run.filter((each) => !isExtra(each))),
        earlier: plainCounts(run.filter(({ sample }) => sample < last)),
        all: plainCounts(run),
      }
    })
  const adjusted = (name: (typeof ADJUSTED)[number]): Rate => {
    let { count, of } = sure[name]
    for (const { first, earlier, all } of extended) {
      // The last counts where it alone was measured: nothing before it then told of this rate.
      const used = earlier[name].of > 0 ? earlier[name] : all[name]
      if (used.of === 0) continue
      const weight = Math.max(1, first[name].of)
      count += (weight * used.count) / used.of - first[name].count
      of += weight - first[name].of
    }
    return of > 0 ? { ...counts[name], share: count / of } : counts[name]
  }
  const { fieldCompleteness, stepAdherence } = sure
  return {
    ...counts,
    fieldCompleteness,
    stepAdherence,
    ...Object.fromEntries(ADJUSTED.map((name) => [name, adjusted(name)])),
  }
})

/** Each list is the attempts at one case. */
export function figuresOf(byCase: readonly (readonly Digest[])[]): Figures {
  const all = byCase.map(countsOf)
  const estimate = (name: RateName): Estimate => estimateOf(all.map((each) => each[name]))
  return {
    passRate: estimate('passRate'),
    triggerRate: estimate('triggerRate'),
    falseTriggerRate: estimate('falseTriggerRate'),
    loadRate: estimate('loadRate'),
    fieldCompleteness: pooled(all.map(({ fieldCompleteness }) => fieldCompleteness)),
    stepAdherence: pooled(all.map(({ stepAdherence }) => stepAdherence)),
    notMeasured: sum(all.map(({ notMeasured }) => notMeasured)),
    meanScore: meanOf(all.map(({ score }) => score)),
  }
}

export function byCase<Each extends Pick<Digest, 'caseId'>>(digests: readonly Each[]): Each[][] {
  return [...groupBy(digests, ({ caseId }) => caseId).values()]
}
