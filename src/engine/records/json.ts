import { agentReports } from '../../domain/agent-report'
import { judgeAttempt } from '../../domain/judgement'
import { LIMITS } from '../../domain/limits'
import { loadedAfterFollowUp } from '../../domain/outcome'
import { firstTurn, replyOf } from '../../domain/evidence'
import { disagrees, type Attempt, type Run, type RunCase } from '../../domain/run'
import { agentsOf, cellOf, countVerdicts, samplingOf, type Sampling } from '../../domain/sampling'
import { isStale, standingOf } from '../../domain/standing'
import { summarise } from '../../domain/summary'
import type { Source } from '.'
import { hashOf } from '../hash'
import { tooLarge } from './bundle'
import { RECORD_FORMAT, RECORD_VERSION } from './schema'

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

export function jsonRecord({ run, kept, signOffs, preferences, revisions, blobs }: Source): string {
  const { id, kind, skillName, agent, revision, label, startedAt, finishedAt, plan, halts } = run
  const sampling = kind === 'sampling' && samplingOf(run)
  const cases = run.cases.map((entry) => ({
    ...entry.case,
    progress: entry.progress,
    removed: entry.progress === 'removed',
    ...(sampling ? { cells: cellRecords(entry, sampling) } : standingRecord(entry, run)),
    attempts: entry.attempts.map((each) => ({
      ...attemptRecord(each, isStale(each, entry.case, revision)),
      ...kept[each.id],
    })),
  }))
  const record = {
    format: RECORD_FORMAT,
    version: RECORD_VERSION,
    run: { id, kind, agent, label, startedAt, finishedAt, plan, halts },
    skill: { name: skillName, revision },
    ...(sampling ? { verdicts: countVerdicts(sampling), agents: agentReports(sampling) } : { summary: summarise(run) }),
    ...{ cases, signOffs, preferences, revisions },
    blobs: Object.fromEntries(
      [...blobs].sort(([a], [b]) => (a < b ? -1 : 1)).map(([hash, content]) => [hash, content.toString('base64')]),
    ),
  }
  // Written out once, since it may be hundreds of megabytes.
  const unsealed = JSON.stringify(record)
  const text = `${unsealed.slice(0, -1)},"checksum":"${hashOf(unsealed)}"}\n`
  if (Buffer.byteLength(text) > LIMITS.recordBytes) throw tooLarge()
  return text
}
