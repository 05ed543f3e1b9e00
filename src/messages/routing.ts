import type { RoutingPlan, ShownMatrix } from '../domain/contract/routing'
import type { Phrase, Wording } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import { sum } from '../domain/model/statistics'
import type { Improvement, ImprovementPlan, Probe, Round, TrialComparison } from '../domain/results/improvement'
import { isMisrouted, type Matrix, type Pair } from '../domain/results/routing'
import { phrase, problem, sentences } from './phrase'
import { say, words } from './say'

const SHOWN_NAMES = 8

export function someNames(names: readonly string[]): Phrase {
  return phrase('list.first-few', { names: names.slice(0, SHOWN_NAMES), more: Math.max(0, names.length - SHOWN_NAMES) })
}

export function routingPlanLabel({ skills, cases, attempts }: Omit<RoutingPlan, 'notes'>): string {
  return say('routing.plan', { skills, cases, attempts })
}

export function loadedLabel({ loaded, isBuiltIn }: Pick<Pair, 'loaded' | 'isBuiltIn'>): string {
  return loaded === null ? say('routing.none') : isBuiltIn ? say('routing.built-in-named', { name: loaded }) : loaded
}

/** Why the description may not be to blame for a miss. Empty if the model got all of it. */
export function toldLabel(pair: Pair, { cut }: Pick<ShownMatrix, 'cut'>): string {
  if (pair.isNameOnly) return say('routing.told.name-only')
  return isMisrouted(pair) && cut.includes(pair.expected) ? say('routing.told.cut') : ''
}

export function matrixLabel({ rows, pairs }: Matrix): string {
  return say('routing.summary', {
    right: sum(pairs.filter((pair) => !isMisrouted(pair)).map(({ count }) => count)),
    measured: sum(rows.map(({ measured }) => measured)),
    unmeasured: sum(rows.map(({ unmeasuredIds }) => unmeasuredIds.length)),
    unsent: sum(rows.map(({ unsent }) => unsent)),
  })
}

export function outOfDate({ changed }: Pick<ShownMatrix, 'changed'>): Problem {
  return problem('routing.out-of-date', { names: someNames(changed) })
}

export function improvementPlanLabel({
  attempts,
  rounds,
  visible,
  heldOut,
  guards,
  neighbours,
}: ImprovementPlan): string {
  return words(
    sentences(
      phrase('improve.plan', { attempts, rounds, visible, heldOut }),
      phrase('improve.neighbours', { neighbours, guards }),
    ),
  )
}

function stealing({ stealsFrom }: TrialComparison): Wording | false {
  return stealsFrom.length > 0 && phrase('improve.steals', { names: someNames(stealsFrom) })
}

/** Both sides' figures, and what else bears on the choice. */
export function comparisonPhrase(comparison: TrialComparison, cases: 'held-out' | 'all'): Wording {
  const { before, after, sign, isBeyondNoise, unmeasured } = comparison
  return sentences(
    phrase(`improve.compared.${cases}`, {
      after: after.count,
      afterOf: after.of,
      before: before.count,
      beforeOf: before.of,
    }),
    stealing(comparison),
    unmeasured > 0 && phrase('improve.partly-measured', { count: unmeasured }),
    sign !== 0 && phrase(isBeyondNoise ? 'overview.trial.clear' : 'overview.trial.unclear'),
  )
}

/** What stands before the prompt of a case that the skill must leave alone. */
export function probeKind({ owner, case: { expect } }: Probe): string {
  if (owner) return say('describe.guard', { owner })
  return expect === 'no-trigger' ? say('overview.trial.should-not') : ''
}

/** What counts against a round, besides its figure. */
export function roundRemark({ comparison }: Round): string {
  return words(comparison ? stealing(comparison) || '' : phrase('improve.no-proposal'))
}

export function stageLabel({ stage, rounds, plan, attempts }: Improvement): string {
  const doing = say(`improve.stage.${stage}`, { round: rounds.length + 1, rounds: plan.rounds })
  return words(sentences(doing, phrase('improve.spent', { attempts, most: plan.attempts })))
}

/** Null until it has ended. */
export function conclusionText({ conclusion, confirmation, problem: why }: Improvement): Problem | null {
  if (!conclusion || conclusion === 'stopped') return why
  const { message, remedy } = problem(`improve.concluded.${conclusion}`)
  return { message, remedy: sentences(confirmation && comparisonPhrase(confirmation, 'held-out'), remedy) }
}
