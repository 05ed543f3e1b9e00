import type { AgentId } from './run'
import type { Sample } from './sample'
import { sampledVerdict, standingSamples, type Sampling } from './sampling'
import { meanOf, rateOf, wilson, type Mean, type Rate } from './statistics'

export interface Side {
  /** Samples that met every expectation on the reply. */
  readonly expectations: Rate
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

/** Only cases that have the measure on both sides count, or the sides would be asked different things. */
function paired<Value>(sides: readonly (readonly Sample[])[], read: (sample: Sample) => Value | null): Value[][] {
  const has = (side: readonly Sample[], id: string): boolean => side.some((s) => s.caseId === id && read(s) !== null)
  return sides.map((side) =>
    side.filter(({ caseId }) => sides.every((each) => has(each, caseId))).flatMap((sample) => read(sample) ?? []),
  )
}

export function compareWithBaseline(sampling: Sampling, agent: AgentId): Comparison {
  const own = standingSamples(sampling).filter((sample) => sample.agent === agent)
  const sides = [
    // A sample in which the skill did not load is itself a baseline.
    own.filter(({ purpose, outcome }) => purpose === 'test' && outcome === 'loaded'),
    own.filter(({ purpose, outcome }) => purpose === 'baseline' && outcome !== 'not-measured'),
  ]
  const results = paired(sides, ({ replyResult }) => (replyResult === 'not-measured' ? null : replyResult))
  const scores = paired(sides, ({ score }) => score)
  const sideAt = (index: number): Side => ({
    expectations: rateOf(results[index] ?? [], 'pass'),
    score: meanOf(scores[index] ?? []),
  })
  const [withSkill, baseline] = [sideAt(0), sideAt(1)]

  const [ours, theirs] = [withSkill.expectations, baseline.expectations]
  const lead = (withSkill.score.mean ?? 0) - (baseline.score.mean ?? 0)
  const signs = [
    ...(ours.of > 0 ? [Math.sign(ours.count * theirs.of - theirs.count * ours.of)] : []),
    ...(withSkill.score.of > 0 ? [Math.abs(lead) < SCORE_MARGIN ? 0 : Math.sign(lead)] : []),
  ]
  const [isAhead, isBehind] = [signs.includes(1), signs.includes(-1)]
  const leaning = isAhead && isBehind ? 'mixed' : isAhead ? 'better' : isBehind ? 'worse' : 'equal'
  const result = signs.length === 0 ? 'not-measured' : leaning

  // Two sides that both fail are equal too, and that says nothing for the model.
  const isGood =
    (theirs.of === 0 || sampledVerdict(theirs.count, theirs.of - theirs.count, theirs.of) === 'pass') &&
    (baseline.score.mean ?? USABLE_SCORE) >= USABLE_SCORE
  const isMatched = result === 'equal' || result === 'worse'
  const [a, b] = [wilson(ours), wilson(theirs)]
  const couldBeChance = result !== 'equal' && a !== null && b !== null && a[0] <= b[1] && b[0] <= a[1]
  const advice = [
    isMatched && !isGood
      ? 'Neither side does well, so look at the instructions and the expectations.'
      : RESULTS[result],
    ...(isMatched && isGood ? [BY_KIND[sampling.plan.skillKind ?? 'none']] : []),
    ...(couldBeChance ? ['With so few samples, a difference in expectations could be chance.'] : []),
  ]
  const suggestsRetiring = isMatched && isGood && sampling.plan.skillKind === 'capability'
  return { withSkill, baseline, result, suggestsRetiring, advice: advice.join(' ') }
}
