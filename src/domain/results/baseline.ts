import { isNamedBy, type Column } from '../model/column'
import { groupBy } from '../model/group'
import type { Plan } from '../model/plan'
import { estimateOf, meanOf, sum, type Estimate, type Mean } from '../model/statistics'
import { asksNothing } from './cell'
import { isUnmeasured } from './digest'
import { isBeyondNoise, signOf, type Paired } from './noise'
import type { Sample } from './sample'
import { samplesIn, standingSamples, type Sampling } from './sampling'
import { quorumOf, sampledVerdict } from './tally'

export interface Side {
  /** Samples that met every expectation on the reply. */
  readonly expectations: Estimate
  readonly score: Mean
}

/** How the skill does against no skill. */
export interface Baseline {
  readonly withSkill: Side
  readonly baseline: Side
  readonly result: 'better' | 'equal' | 'worse' | 'mixed' | 'not-measured'
  readonly suggestsRetiring: boolean
  /** The prompts of the cases that could not be compared, and of those that do better with the skill. */
  readonly leftOut: readonly string[]
  readonly helped: readonly string[]
  /** What to say of it, in order. */
  readonly remarks: readonly (
    | Baseline['result']
    | `kind-${NonNullable<Plan['skillKind']> | 'unset'}`
    | 'both-poor'
    | 'too-few'
    | 'left-out'
    | 'helped'
    | 'uneven'
    | 'chance'
  )[]
}

/** Mean scores closer than this count as equal. */
const SCORE_MARGIN = 0.5
const USABLE_SCORE = 3

/** One case's values, with the skill and without it. */
interface Sides extends Readonly<Record<'withSkill' | 'baseline', readonly number[]>> {
  readonly caseId: string
}

/** Only cases that have the measure on both sides count, or the sides would be asked different things. */
function paired(samples: readonly Sample[], read: (sample: Sample) => number | null): Sides[] {
  const values = (some: readonly Sample[]): number[] => some.flatMap((sample) => read(sample) ?? [])
  return [...groupBy(samples, ({ caseId }) => caseId)]
    .map(([caseId, own]) => ({
      caseId,
      // A sample in which the skill did not load is itself a baseline.
      withSkill: values(own.filter(({ purpose, outcome }) => purpose === 'test' && outcome === 'loaded')),
      baseline: values(own.filter(({ purpose, outcome }) => purpose === 'baseline' && outcome !== 'not-measured')),
    }))
    .filter(({ withSkill, baseline }) => withSkill.length > 0 && baseline.length > 0)
}

function meansOf(cases: readonly Sides[]): Paired<number | null>[] {
  return cases.map(({ withSkill, baseline }) => [meanOf(baseline).mean, meanOf(withSkill).mean])
}

function leadOf(cases: readonly Sides[], margin?: number): number {
  return signOf(meansOf(cases), margin)
}

/** Whether a case that gets a verdict has under two thirds of its baseline samples measured. */
export function lacksBaseline(sampling: Sampling, column: Column): boolean {
  const { baseline, samples: requested } = sampling.plan.sampling
  const isShort = (id: string): boolean => {
    const standing = standingSamples({ samples: samplesIn(sampling, id, column) })
    return standing.filter((each) => each.purpose === 'baseline' && !isUnmeasured(each)).length < quorumOf(requested)
  }
  return (
    baseline && sampling.cases.some((each) => each.expect !== 'no-trigger' && !asksNothing(each) && isShort(each.id))
  )
}

export function compareWithBaseline(sampling: Sampling, column: Column): Baseline {
  const own = standingSamples(sampling).filter(({ target }) => isNamedBy(column, target))
  const results = paired(own, ({ replyResult }) => (replyResult === 'pass' ? 1 : replyResult === 'fail' ? 0 : null))
  const scores = paired(own, ({ score }) => score)
  const sideOf = (side: 'withSkill' | 'baseline'): Side => ({
    expectations: estimateOf(results.map((each) => ({ count: sum(each[side]), of: each[side].length }))),
    score: {
      ...meanOf(scores.map((each) => meanOf(each[side]).mean)),
      of: sum(scores.map((each) => each[side].length)),
    },
  })
  const [withSkill, baseline] = [sideOf('withSkill'), sideOf('baseline')]
  const both = [...results, ...scores]
  const promptsOf = (isWanted: (id: string) => boolean): string[] =>
    sampling.cases.filter(({ id, expect }) => expect !== 'no-trigger' && isWanted(id)).map(({ prompt }) => prompt)
  const leftOut = promptsOf((id) => !both.some(({ caseId }) => caseId === id))
  const ahead = [
    ...results.filter((each) => leadOf([each]) > 0),
    ...scores.filter((each) => leadOf([each], SCORE_MARGIN) > 0),
  ]
  const helped = promptsOf((id) => ahead.some(({ caseId }) => caseId === id))

  const signs = [leadOf(results), leadOf(scores, SCORE_MARGIN)]
  const [isAhead, isBehind] = [signs.includes(1), signs.includes(-1)]
  const leaning = isAhead && isBehind ? 'mixed' : isAhead ? 'better' : isBehind ? 'worse' : 'equal'
  const result = both.length === 0 ? 'not-measured' : leaning

  const requested = sampling.plan.sampling.samples
  const theirs = baseline.expectations
  const verdict = sampledVerdict({ passed: theirs.count, failed: theirs.of - theirs.count }, requested * results.length)
  const isThin =
    verdict === 'not-measured' ||
    lacksBaseline(sampling, column) ||
    both.some((each) => each.baseline.length < quorumOf(requested))
  // Two sides that both fail are also equal, but that does not show that the model can do without the skill.
  const isPoor = verdict === 'fail' || (baseline.score.mean ?? USABLE_SCORE) < USABLE_SCORE
  const isMatched = result === 'equal' || result === 'worse'
  // The skill may still be needed for a case that was left out, or for one that the mean hides.
  const doesWithout = isMatched && !isPoor && !isThin && leftOut.length + helped.length === 0
  const isSure = [results, scores].some((some) => isBeyondNoise(leadOf(some), meansOf(some)))
  const isUneven = (some: readonly Sides[]): boolean =>
    some.length > 1 && some.some((each) => each.withSkill.length !== each.baseline.length)
  const remarks = [
    isMatched && isPoor ? 'both-poor' : result,
    isThin && both.length > 0 && 'too-few',
    leftOut.length > 0 && both.length > 0 && 'left-out',
    isMatched && helped.length > 0 && 'helped',
    doesWithout && (`kind-${sampling.plan.skillKind ?? 'unset'}` as const),
    [results, scores].some(isUneven) && 'uneven',
    (isAhead || isBehind) && !isSure && 'chance',
  ] as const
  const suggestsRetiring = doesWithout && sampling.plan.skillKind === 'capability'
  return {
    withSkill,
    baseline,
    result,
    suggestsRetiring,
    leftOut,
    helped,
    remarks: remarks.filter((each) => each !== false),
  }
}
