import { judgeAttempt } from '../judge/judgement'
import { isSameCase, type Case, type Expect } from '../model/case'
import type { Review, Verdict } from '../model/review'
import { testsOf, type Attempt, type Run, type RunCase } from '../model/run'
import type { OpenSkill, Revision } from '../model/skill'

export const CHANGES = {
  case: 'The case',
  triggering: 'The description, or another field that decides triggering,',
  instructions: 'The instructions',
  files: 'A script or another file',
} as const
export type Change = keyof typeof CHANGES

/** The change to a skill that leaves a result behind. Null if there is none. */
export function whatChanged(then: Revision, now: Revision, expect: Expect): Change | null {
  const parts = expect === 'no-trigger' ? (['triggering'] as const) : (['triggering', 'instructions', 'files'] as const)
  return parts.find((part) => then[part] !== now[part]) ?? null
}

export function isStale(attempt: Pick<Attempt, 'case' | 'revision'>, current: Case, revision: Revision): boolean {
  return !isSameCase(attempt.case, current) || whatChanged(attempt.revision, revision, current.expect) !== null
}

/** The ids of a sampling's cases whose results the skill on disk has left behind. */
export function staleCases(
  { cases, revision, plan }: Pick<Run, 'revision'> & Partial<Pick<Run, 'plan'>> & { readonly cases: readonly Case[] },
  skill: Pick<OpenSkill, 'revision' | 'cases'>,
): Set<string> {
  if (plan?.sampling?.candidate) return new Set()
  const onDisk = new Map(skill.cases.map((each) => [each.id, each]))
  const stale = cases.filter((each) => {
    const current = onDisk.get(each.id)
    return !current || isStale({ case: each, revision }, current, skill.revision ?? revision)
  })
  return new Set(stale.map(({ id }) => id))
}

export type Status = Verdict | 'stale' | 'skipped' | 'unreviewed' | 'unvisited'

export const STATUS_LABELS: Record<Status, string> = {
  pass: 'Pass',
  fail: 'Fail',
  blocked: 'Blocked',
  stale: 'Stale',
  skipped: 'Skipped',
  unreviewed: 'Not reviewed',
  unvisited: 'Not visited',
}

/** Where a case stands in a run: its newest reviewed attempt, and that one's last review. */
export interface Standing {
  readonly status: Status
  readonly review: Review | null
  readonly attempt: Attempt | null
}

export function standingOf(entry: RunCase, revision: Revision): Standing {
  const { case: current, progress } = entry
  const attempts = testsOf(entry)
  const isCurrent = (attempt: Attempt): boolean => progress !== 'removed' && !isStale(attempt, current, revision)
  const reviewed = attempts.flatMap((attempt) => attempt.reviews.slice(-1).map((review) => ({ attempt, review })))
  const fresh = reviewed.findLast(({ attempt }) => isCurrent(attempt))
  const since = attempts.slice(fresh ? attempts.indexOf(fresh.attempt) + 1 : 0)
  // An earlier pass does not cover for a rerun that failed and was left unreviewed.
  const isOverturned =
    fresh?.review.verdict === 'pass' && since.some((each) => isCurrent(each) && judgeAttempt(each).result === 'fail')
  if (fresh && !isOverturned) return { ...fresh, status: fresh.review.verdict }
  const stale = !fresh && reviewed.at(-1)
  if (stale) return { ...stale, status: 'stale' }
  const attempt = attempts.at(-1) ?? null
  const status = progress === 'skipped' ? 'skipped' : attempt ? 'unreviewed' : 'unvisited'
  return { status, review: null, attempt }
}

export function isReviewed(status: Status): status is Verdict {
  return status === 'pass' || status === 'fail' || status === 'blocked'
}

export function activeCases(run: Run): RunCase[] {
  return run.cases.filter(({ progress }) => progress !== 'removed')
}

/** A retest leaves out the cases that had passed when it began. */
export function casesFor({ plan }: Pick<Run, 'plan'>, all: readonly Case[]): Case[] {
  const passed = new Set(plan.leavesOut)
  return all.filter(({ id }) => !passed.has(id))
}

/** What has been edited on disk since the run took its revision and cases. */
export function changeSince(run: Run, skill: Pick<OpenSkill, 'revision' | 'cases'>): 'skill' | 'cases' | null {
  if (skill.revision && skill.revision.id !== run.revision.id) return 'skill'
  const listed = new Map(activeCases(run).flatMap(({ case: c }) => (c.source ? [[c.id, c] as const] : [])))
  const isKnown = (onDisk: Case): boolean => {
    const known = listed.get(onDisk.id)
    return known !== undefined && isSameCase(known, onDisk) && known.timeout === onDisk.timeout
  }
  const cases = casesFor(run, skill.cases)
  return listed.size === cases.length && cases.every(isKnown) ? null : 'cases'
}
