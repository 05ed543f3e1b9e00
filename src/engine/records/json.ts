import { agentReports } from '../../domain/agent-report'
import { judgeAttempt } from '../../domain/judgement'
import { loadedAfterFollowUp } from '../../domain/outcome'
import { firstTurn, replyOf } from '../../domain/evidence'
import { disagrees, type Attempt, type Run, type RunCase } from '../../domain/run'
import { agentsOf, cellOf, countVerdicts, samplingOf, type Sampling } from '../../domain/sampling'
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

function standingRecord(entry: RunCase, { revision }: Run): object {
  const { status, review, attempt } = standingOf(entry, revision)
  return { status, review: review && { ...review, attemptId: attempt?.id, disagrees: disagrees(review) } }
}

function cellRecords({ case: snapshot }: RunCase, sampling: Sampling): object[] {
  return agentsOf(sampling).map((agent) => {
    const { samples, reason, ...cell } = cellOf(sampling, snapshot, agent)
    return { agent, ...cell, reason: reason?.message ?? null, attemptIds: samples.map(({ id }) => id) }
  })
}

export function jsonRecord(run: Run): string {
  const { id, kind, skillName, agent, revision, label, startedAt, finishedAt, plan, halts } = run
  const sampling = kind === 'sampling' && samplingOf(run)
  const cases = run.cases.map((entry) => ({
    ...entry.case,
    removed: entry.progress === 'removed',
    ...(sampling ? { cells: cellRecords(entry, sampling) } : standingRecord(entry, run)),
    attempts: entry.attempts.map((each) => attemptRecord(each, isStale(each, entry.case, revision))),
  }))
  const record = {
    format: 'skillwalk-record',
    version: RECORD_VERSION,
    run: { id, kind, agent, label, startedAt, finishedAt, plan, halts },
    skill: { name: skillName, revision },
    ...(sampling ? { verdicts: countVerdicts(sampling), agents: agentReports(sampling) } : { summary: summarise(run) }),
    cases,
  }
  return `${JSON.stringify(record, null, 2)}\n`
}
