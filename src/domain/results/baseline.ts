import type { AgentId } from '../model/agent'
import { groupBy } from '../model/group'
import { estimateOf, meanOf, sum, type Estimate, type Mean } from '../model/statistics'
import { isUnmeasured, type Sample } from './sample'
import { cellOf, quorumOf, sampledVerdict, samplesIn, standingSamples, type Sampling } from './sampling'

export interface Side {
  /** Samples that met every expectation on the reply. */
  readonly expectations: Estimate
  readonly score: Mean
}

export interface Comparison {
  readonly withSkill: Side
  readonly baseline: Side
  /** How the skill does against the baseline. */
  readonly result: 'better' | 'equal' | 'worse' | 'mixed' | 'not-measured'
  readonly suggestsRetiring: boolean
  readonly advice: string
}

/** Mean scores closer than this count as equal. */
const SCORE_MARGIN = 0.5
const USABLE_SCORE = 3
/** Thirds that cancel out leave a rounding error. */
const RATE_MARGIN = 1e-9

const RESULTS: Record<Comparison['result'], string> = {
  better: 'The skill does better than no skill.',
  equal: 'The agent does as well without the skill.',
  worse: 'The agent does better without the skill.',
  mixed: 'Expectations and scores disagree.',
  'not-measured':
    'Nothing could be compared. That needs a case that loaded the skill, with expectations on the reply or scores on both sides.',
}
const BY_KIND = {
  capability: 'It is a capability skill, so consider retiring it for this agent.',
  preference: 'It is a preference skill, so that is no reason to retire it.',
  none: 'Set `kind` to `capability` or `preference` in skillwalk.yaml to say what that means for it.',
}
const NEITHER_DOES_WELL = 'Neither side does well, so look at the instructions and the expectations.'
const TOO_FEW = 'Too few baseline samples were measured or scored to rely on that. Retry, resume or score the rest.'

/** One case's values, with the skill and without it. */
type Pair = Readonly<Record<'withSkill' | 'baseline', readonly number[]>>

/** Only cases that have the measure on both sides count, or the sides would be asked different things. */
function paired(samples: readonly Sample[], read: (sample: Sample) => number | null): Pair[] {
  const values = (some: readonly Sample[]): number[] => some.flatMap((sample) => read(sample) ?? [])
  return [...groupBy(samples, ({ caseId }) => caseId).values()]
    .map((own) => ({
      // A sample in which the skill did not load is itself a baseline.
      withSkill: values(own.filter(({ purpose, outcome }) => purpose === 'test' && outcome === 'loaded')),
      baseline: values(own.filter(({ purpose, outcome }) => purpose === 'baseline' && outcome !== 'not-measured')),
    }))
    .filter(({ withSkill, baseline }) => withSkill.length > 0 && baseline.length > 0)
}

/** Cases weigh the same. Pooled, the side with more samples of the easy ones would win. */
function signOf(pairs: readonly Pair[], margin: number): number[] {
  const gap = ({ withSkill, baseline }: Pair): number => (meanOf(withSkill).mean ?? 0) - (meanOf(baseline).mean ?? 0)
  const lead = meanOf(pairs.map(gap)).mean
  return lead === null ? [] : [Math.abs(lead) < margin ? 0 : Math.sign(lead)]
}

/** Whether a case that gets a verdict has under two thirds of its baseline samples measured. */
export function lacksBaseline(sampling: Sampling, agent: AgentId): boolean {
  const { baseline, samples: requested } = sampling.plan.sampling
  const isShort = (id: string): boolean => {
    const standing = standingSamples({ samples: samplesIn(sampling, id, agent) })
    return standing.filter((each) => each.purpose === 'baseline' && !isUnmeasured(each)).length < quorumOf(requested)
  }
  return (
    baseline &&
    sampling.cases.some(
      (each) => each.expect !== 'no-trigger' && cellOf(sampling, each, agent).isJudged && isShort(each.id),
    )
  )
}

export function compareWithBaseline(sampling: Sampling, agent: AgentId): Comparison {
  const own = standingSamples(sampling).filter((sample) => sample.agent === agent)
  const results = paired(own, ({ replyResult }) => (replyResult === 'pass' ? 1 : replyResult === 'fail' ? 0 : null))
  const scores = paired(own, ({ score }) => score)
  const sideOf = (side: keyof Pair): Side => {
    const met = results.flatMap((pair) => pair[side])
    return {
      expectations: estimateOf({ count: sum(met), of: met.length }),
      score: meanOf(scores.flatMap((pair) => pair[side])),
    }
  }
  const [withSkill, baseline] = [sideOf('withSkill'), sideOf('baseline')]

  const theirs = baseline.expectations
  const signs = [...signOf(results, RATE_MARGIN), ...signOf(scores, SCORE_MARGIN)]
  const [isAhead, isBehind] = [signs.includes(1), signs.includes(-1)]
  const leaning = isAhead && isBehind ? 'mixed' : isAhead ? 'better' : isBehind ? 'worse' : 'equal'
  const result = signs.length === 0 ? 'not-measured' : leaning

  const requested = sampling.plan.sampling.samples
  const verdict = sampledVerdict(theirs.count, theirs.of - theirs.count, requested * results.length)
  const isThin =
    verdict === 'not-measured' ||
    lacksBaseline(sampling, agent) ||
    [...results, ...scores].some((pair) => pair.baseline.length < quorumOf(requested))
  // Two sides that both fail are equal too, and that says nothing for the model.
  const isPoor = verdict === 'fail' || (baseline.score.mean ?? USABLE_SCORE) < USABLE_SCORE
  const isMatched = result === 'equal' || result === 'worse'
  const doesWithout = isMatched && !isPoor && !isThin
  const [a, b] = [withSkill.expectations.interval, theirs.interval]
  const couldBeChance = result !== 'equal' && a !== null && b !== null && a[0] <= b[1] && b[0] <= a[1]
  const isUneven = [results, scores].some(
    (pairs) => pairs.length > 1 && pairs.some((pair) => pair.withSkill.length !== pair.baseline.length),
  )
  const advice = [
    isMatched && isPoor ? NEITHER_DOES_WELL : RESULTS[result],
    ...(isThin && result !== 'not-measured' ? [TOO_FEW] : []),
    ...(doesWithout ? [BY_KIND[sampling.plan.skillKind ?? 'none']] : []),
    ...(isUneven ? ['Each case weighs the same here, though not in the totals, whose counts differ.'] : []),
    ...(couldBeChance ? ['With so few samples, a difference in expectations could be chance.'] : []),
  ]
  const suggestsRetiring = doesWithout && sampling.plan.skillKind === 'capability'
  return { withSkill, baseline, result, suggestsRetiring, advice: advice.join(' ') }
}
