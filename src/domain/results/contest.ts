import type { Problem } from '../model/problem'
import { isGain, isWorse, type ImprovementPlan, type Probe, type Trial, type TrialComparison } from './improvement'
import type { Progress } from './sampling'

export interface ContestPlan extends Pick<ImprovementPlan, 'attempts' | 'guards' | 'neighbours'> {
  readonly cases: number
}

export interface ContestResult {
  readonly current: Trial
  readonly tried: Trial
  readonly comparison: TrialComparison
  readonly conclusion: 'better' | 'no-gain' | 'worse'
}

/** A given description against the current one, on all the probes. It is under way until it has a result or a problem. */
export interface Contest {
  readonly text: string
  readonly probes: readonly Probe[]
  readonly progress: Progress | null
  readonly result: ContestResult | null
  readonly problem: Problem | null
}

export const isUndecided = (contest: Contest | null): boolean => contest !== null && !contest.result && !contest.problem

export function conclusionOf(comparison: TrialComparison): ContestResult['conclusion'] {
  return isGain(comparison) ? 'better' : isWorse(comparison) ? 'worse' : 'no-gain'
}
