import { judgeAttempt } from '../judge/judgement'
import { namesSkill, type Expect } from '../model/case'
import { disagrees, scoreOf } from '../model/review'
import type { Run } from '../model/run'
import { meanOf, pooled, rateOf, type Mean, type Rate } from '../model/statistics'
import { adherenceOf } from './sample'
import { activeCases, isReviewed, isStale, standingOf, type Status } from './standing'

export interface Summary {
  readonly cases: number
  readonly statuses: Readonly<Record<Status, number>>
  /** Loads among the measured attempts at should-trigger cases. */
  readonly triggerRate: Rate
  /** Loads, and requests to load, among the measured attempts at should-not-trigger cases. */
  readonly falseTriggerRate: Rate
  /** Over the attempts in which the skill loaded. */
  readonly fieldCompleteness: Rate
  readonly stepAdherence: Rate
  /** Attempts that measured nothing about triggering, and so are in neither rate. */
  readonly notMeasured: number
  readonly meanScore: Mean
  readonly disagreements: number
}

export function summarise(run: Run): Summary {
  const cases = activeCases(run)
  const standings = cases.map((entry) => ({ expect: entry.case.expect, ...standingOf(entry, run.revision) }))
  const statuses = { pass: 0, fail: 0, blocked: 0, stale: 0, skipped: 0, unreviewed: 0, unvisited: 0 }
  for (const { status } of standings) statuses[status] += 1

  // Every current attempt counts, or running a case until it passes would hide its misses.
  const judged = cases
    .flatMap((entry) => entry.attempts.filter((attempt) => !isStale(attempt, entry.case, run.revision)))
    .filter((attempt) => attempt.purpose === 'test' && !namesSkill(attempt.case.prompt, run.skillName))
    .map((attempt) => ({ expect: attempt.case.expect, ...judgeAttempt(attempt) }))
    .filter(({ outcome }) => outcome !== null)
  const rate = (expect: Expect, counted: 'pass' | 'fail'): Rate =>
    rateOf(
      judged.flatMap((each) => (each.expect === expect ? [each.triggering] : [])),
      counted,
    )

  const adherence = judged
    .filter(({ outcome }) => outcome === 'loaded')
    .map(({ expectations }) => adherenceOf(expectations))
  const current = standings.flatMap(({ expect, status, review }) =>
    review && isReviewed(status) ? [{ expect, review }] : [],
  )
  const scores = current.map(({ expect, review }) => (expect === 'no-trigger' ? null : scoreOf(review)))
  return {
    cases: cases.length,
    statuses,
    triggerRate: rate('trigger', 'pass'),
    falseTriggerRate: rate('no-trigger', 'fail'),
    fieldCompleteness: pooled(adherence.map(({ fields }) => fields)),
    stepAdherence: pooled(adherence.map(({ steps }) => steps)),
    notMeasured: judged.filter((each) => each.outcome === 'not-measured' || each.triggering === 'not-measured').length,
    meanScore: meanOf(scores),
    disagreements: current.filter(({ review }) => disagrees(review)).length,
  }
}

export function reviewedCount({ statuses }: Summary): number {
  return statuses.pass + statuses.fail + statuses.blocked
}
