import { memo } from '../model/memo'
import { opinionsOf, verdictOf } from '../model/opinion'
import { disagrees, lastOfEachTester, type Review } from '../model/review'
import { testsOf, type Attempt, type Run, type RunCase } from '../model/run'
import type { Revision } from '../model/skill'
import type { Cell } from './cell'
import { digestOf } from './digest'
import type { Figures } from './figures'
import { resultsOfRun, type Results } from './results'
import { isStale } from './staleness'

export const STATUSES = ['pass', 'fail', 'blocked', 'stale', 'skipped', 'unreviewed', 'unvisited'] as const
export type Status = (typeof STATUSES)[number]

/** One case in a walkthrough: its cell, in the words of the case list. */
export interface Standing {
  readonly status: Status
  /** Null for a case that has left the case files. */
  readonly cell: Cell | null
  /** The tester has reviewed it. A failure that they have not looked at is still a failure. */
  readonly isReviewed: boolean
  /** The attempt that tells most about that status, and its review. */
  readonly attempt: Attempt | null
  readonly review: Review | null
  /** Its attempts that are not stale, oldest first. */
  readonly current: readonly Attempt[]
}

export interface Summary extends Figures {
  readonly cases: number
  readonly reviewed: number
  readonly statuses: Readonly<Record<Status, number>>
  readonly disagreements: number
}

function standingOf(entry: RunCase, cell: Cell | null, revision: Revision): Standing {
  const tests = testsOf(entry)
  const current = cell ? tests.filter((each) => !isStale(each, entry.case, revision)) : []
  const hasReview = ({ reviews }: Attempt): boolean => opinionsOf(reviews).some(({ verdict }) => verdict)
  const hasFailed = ({ id }: Attempt): boolean => cell?.failures.includes(id) ?? false
  const last = current.findLast((each) => hasReview(each) || hasFailed(each))
  const isReviewed = last !== undefined && hasReview(last)
  const standing = (status: Status, attempt: Attempt | undefined): Standing => {
    const reviews = lastOfEachTester(attempt?.reviews ?? [])
    const review = reviews.findLast(({ verdict }) => verdict === status) ?? reviews.at(-1) ?? null
    return { status, cell, isReviewed, review, current, attempt: attempt ?? null }
  }
  if (cell?.state === 'fail') return standing('fail', current.findLast(hasFailed))
  if (cell?.reviews.verdict === 'pass')
    return standing(
      'pass',
      current.findLast(({ reviews }) => verdictOf(opinionsOf(reviews)) === 'pass'),
    )
  if (isReviewed) return standing('blocked', last)
  const stale = tests.findLast(hasReview)
  if (stale && !current.includes(stale)) return standing('stale', stale)
  return standing(
    entry.progress === 'skipped' ? 'skipped' : tests.length > 0 ? 'unreviewed' : 'unvisited',
    tests.at(-1),
  )
}

export function activeCases(run: Run): RunCase[] {
  return run.cases.filter(({ progress }) => progress !== 'removed')
}

/** A walkthrough's results, and by case id where each stands. */
export const standingsOf = memo((run: Run): { results: Results; standings: ReadonlyMap<string, Standing> } => {
  const active = activeCases(run)
  const digests = active.flatMap(testsOf).map((attempt) => digestOf(attempt, run))
  const results = resultsOfRun(
    run,
    active.map((entry) => entry.case),
    digests,
  )
  const cells = new Map(results.cases.map((each) => [each.case.id, each.cells[0]]))
  const standings = run.cases.map(
    (entry) => [entry.case.id, standingOf(entry, cells.get(entry.case.id) ?? null, run.revision)] as const,
  )
  return { results, standings: new Map(standings) }
})

export function standingIn(run: Run, entry: RunCase): Standing {
  return standingsOf(run).standings.get(entry.case.id) ?? standingOf(entry, null, run.revision)
}

export function summarise(run: Run): Summary {
  const standings = activeCases(run).map((entry) => standingIn(run, entry))
  const reviewed = standings.filter(({ isReviewed }) => isReviewed)
  const count = (status: Status): [Status, number] => [
    status,
    standings.filter((each) => each.status === status).length,
  ]
  return {
    ...standingsOf(run).results.figures,
    cases: standings.length,
    reviewed: reviewed.length,
    statuses: Object.fromEntries(STATUSES.map(count)) as Summary['statuses'],
    disagreements: reviewed.filter(({ review }) => review && disagrees(review)).length,
  }
}
