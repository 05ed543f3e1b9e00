import { namesSkill, type Expect } from './case'
import { judge } from './judgement'
import { disagrees, type Run } from './run'
import { activeCases, isReviewed, isStale, standingOf, type Status } from './standing'

export interface Rate {
  readonly count: number
  readonly of: number
}

export interface Summary {
  readonly cases: number
  readonly statuses: Readonly<Record<Status, number>>
  /** Loads among the measured attempts at should-trigger cases. */
  readonly triggerRate: Rate
  /** Loads, and requests to load, among the measured attempts at should-not-trigger cases. */
  readonly falseTriggerRate: Rate
  /** Attempts that measured nothing about triggering, and so are in neither rate. */
  readonly notMeasured: number
  readonly meanScore: { readonly mean: number | null; readonly of: number }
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
    .map((attempt) => ({ expect: attempt.case.expect, ...judge(attempt.case, attempt.evidence) }))
    .filter(({ outcome }) => outcome !== null)
  const rate = (expect: Expect, counted: 'pass' | 'fail'): Rate => {
    const measured = judged.filter((each) => each.expect === expect && each.triggering !== 'not-measured')
    return { count: measured.filter(({ triggering }) => triggering === counted).length, of: measured.length }
  }

  const current = standings.flatMap(({ expect, status, review }) =>
    review && isReviewed(status) ? [{ expect, review }] : [],
  )
  const scores = current.flatMap(({ expect, review }) =>
    review.score !== null && expect !== 'no-trigger' && review.verdict !== 'blocked' ? [review.score] : [],
  )
  return {
    cases: cases.length,
    statuses,
    triggerRate: rate('trigger', 'pass'),
    falseTriggerRate: rate('no-trigger', 'fail'),
    notMeasured: judged.filter((each) => each.outcome === 'not-measured' || each.triggering === 'not-measured').length,
    meanScore: { mean: scores.length ? scores.reduce((a, b) => a + b) / scores.length : null, of: scores.length },
    disagreements: current.filter(({ review }) => disagrees(review)).length,
  }
}

export function reviewedCount({ statuses }: Summary): number {
  return statuses.pass + statuses.fail + statuses.blocked
}

export function percent({ count, of }: Rate): string {
  return of === 0 ? 'n/a' : `${Math.round((count / of) * 100)}%`
}

export function rateLabel(rate: Rate): string {
  return rate.of === 0 ? 'n/a' : `${percent(rate)} (${rate.count} of ${rate.of})`
}

export function meanLabel({ mean }: Summary['meanScore']): string {
  return mean === null ? 'n/a' : mean.toFixed(1)
}
