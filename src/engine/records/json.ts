import { judgeAttempt } from '../../domain/judgement'
import { loadedAfterFollowUp } from '../../domain/outcome'
import { firstTurn, replyOf } from '../../domain/evidence'
import { disagrees, type Attempt, type Run } from '../../domain/run'
import { isStale, standingOf } from '../../domain/standing'
import { summarise } from '../../domain/summary'

/** Rises only when a reader of the last version would misread a record. New fields do not raise it. */
export const RECORD_VERSION = 1

function attemptRecord(attempt: Attempt, stale: boolean): object {
  const { outcome, reason, basis, failure, expectations, result } = judgeAttempt(attempt)
  const { evidence, reviews, draft, ...pinned } = attempt
  return {
    ...pinned,
    stale,
    outcome: outcome ?? 'not-measured',
    basis,
    reason: outcome ? (reason?.message ?? null) : 'The turn had not ended.',
    failure,
    loadedAfterFollowUp: loadedAfterFollowUp(evidence),
    expectations,
    result,
    reply: replyOf(firstTurn(evidence)),
    reviews: reviews.map((review) => ({ ...review, disagrees: disagrees(review) })),
    evidence,
  }
}

export function jsonRecord(run: Run): string {
  const { id, kind, skillName, agent, revision, label, startedAt, finishedAt } = run
  const cases = run.cases.map((entry) => {
    const { status, review, attempt } = standingOf(entry, revision)
    return {
      ...entry.case,
      removed: entry.progress === 'removed',
      status,
      review: review && { ...review, attemptId: attempt?.id, disagrees: disagrees(review) },
      attempts: entry.attempts.map((each) => attemptRecord(each, isStale(each, entry.case, revision))),
    }
  })
  const record = {
    format: 'skillwalk-record',
    version: RECORD_VERSION,
    run: { id, kind, agent, label, startedAt, finishedAt },
    skill: { name: skillName, revision },
    summary: summarise(run),
    cases,
  }
  return `${JSON.stringify(record, null, 2)}\n`
}
