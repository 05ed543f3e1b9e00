import { verdictOf } from '../model/opinion'
import { reviewGap } from './gaps'
import type { CaseResult, Results, TargetResult } from './results'
import type { Status } from './summary'

// What both the screen and the records pick from the results.

/** A target with no current attempt is shown only while a case still points at it, or last failed there. */
export function shownTargets({ targets, cases }: Pick<Results, 'targets' | 'cases'>): TargetResult[] {
  const cells = cases.flatMap(({ cells, gaps }) => [
    ...cells.filter(({ made, outdated }) => made > 0 || outdated.failed),
    ...gaps.flatMap(({ cell }) => cell ?? []),
  ])
  const keys = new Set(cells.map(({ target }) => target))
  return targets.filter(({ key, scope }) => scope === 'declared' || keys.has(key))
}

/** The testers' verdict on a case, over the targets in scope. */
export function reviewStatus({
  cells,
}: CaseResult): Extract<Status, 'pass' | 'fail' | 'blocked' | 'stale' | 'unreviewed'> {
  const own = cells.filter(({ scope }) => scope !== 'out')
  const verdict = verdictOf(
    own.map(({ reviews }) => ({ verdict: reviews.verdict === 'not-measured' ? null : reviews.verdict })),
  )
  const { state } = reviewGap(own)
  return verdict ?? (state === 'blocked' || state === 'stale' ? state : 'unreviewed')
}
