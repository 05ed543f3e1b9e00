import { scoringOf, verdictGiven, type Review, type Ticks, type Verdict } from './review'
import { meanScore, type Scoring } from './rubric'
import { meanOf } from './statistics'

/** One tester's current opinion of one attempt, from all their reviews of it. */
export interface Opinion extends Pick<Review, 'testerId' | 'tester' | 'note' | 'ticks'> {
  /** Null when they only scored or ticked, and that suggested no verdict. */
  readonly verdict: Verdict | null
  /** When they first gave that verdict. */
  readonly since: string
  /** They gave a Fail at some time. */
  readonly hasFailed: boolean
  readonly scoring: Scoring | null
}

function after(before: Opinion | undefined, review: Review): Opinion {
  const { testerId, tester, note, ticks, createdAt } = review
  const given = verdictGiven(review)
  // Blocked is not a verdict. It cancels an earlier Pass, but not a Fail or a score.
  const isBlocked = given === 'blocked'
  const verdict = isBlocked && before?.verdict === 'fail' ? 'fail' : given
  return {
    ...{ testerId, tester, note, ticks, verdict },
    since: before?.verdict === verdict ? before.since : createdAt,
    hasFailed: verdict === 'fail' || Boolean(before?.hasFailed),
    scoring: isBlocked ? (before?.scoring ?? null) : scoringOf(review),
  }
}

/** One for each tester, from reviews that are oldest first. */
export function opinionsOf(reviews: readonly Review[]): Opinion[] {
  const opinions = new Map<string, Opinion>()
  for (const review of reviews) opinions.set(review.testerId, after(opinions.get(review.testerId), review))
  return [...opinions.values()]
}

/** A Fail beats a Pass. Null where no tester passed or failed it. */
export function verdictOf(opinions: readonly Pick<Opinion, 'verdict'>[]): 'pass' | 'fail' | null {
  if (opinions.some(({ verdict }) => verdict === 'fail')) return 'fail'
  return opinions.some(({ verdict }) => verdict === 'pass') ? 'pass' : null
}

/** The one score of an attempt: the mean of its testers' latest, unrounded. */
export function scoreOf(opinions: readonly Pick<Opinion, 'scoring'>[]): number | null {
  return meanOf(opinions.map(({ scoring }) => scoring && meanScore(scoring.scores))).mean
}

/** An item that any tester marked as not met is not met. */
export function ticksOf(opinions: readonly Opinion[]): Ticks {
  const length = Math.max(0, ...opinions.map(({ ticks }) => ticks.length))
  return Array.from({ length }, (_, index) => {
    const given = opinions.map(({ ticks }) => ticks[index])
    return given.includes(false) ? false : given.includes(true) || null
  })
}
