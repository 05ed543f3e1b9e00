import { createHash } from 'node:crypto'
import { judgeAttempt } from '../../../domain/judge/judgement'
import { loadedAfterFollowUp, reasonOfFailure } from '../../../domain/judge/outcome'
import { firstTurn, replyOf } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { disagrees } from '../../../domain/model/review'
import type { Attempt, Run, RunCase } from '../../../domain/model/run'
import { agentReports } from '../../../domain/results/agent-report'
import { agentsOf, cellOf, countVerdicts, samplingOf, type Sampling } from '../../../domain/results/sampling'
import { isStale, standingOf } from '../../../domain/results/standing'
import { summarise } from '../../../domain/results/summary'
import { detailText } from '../../../messages/expectation'
import { reasonText } from '../../../messages/outcome'
import { tooLarge } from '../bundle'
import type { Source } from '../source'
import { RECORD_FORMAT, RECORD_VERSION } from '../version'

const CLOSING_BYTES = 80

function attemptRecord(attempt: Attempt, stale: boolean): object {
  const { outcome, reason, basis, failure, expectations, result } = judgeAttempt(attempt)
  const { evidence, reviews, draft, ...pinned } = attempt
  return {
    ...pinned,
    stale,
    outcome: outcome ?? 'not-measured',
    basis,
    reason: outcome ? reason && reasonText(reason).message : 'The turn had not ended.',
    failure: failure && { cause: failure.cause, ...reasonText(reasonOfFailure(failure)) },
    loadedAfterFollowUp: loadedAfterFollowUp(evidence),
    expectations: expectations.map((each) => ({ ...each, detail: detailText(each.detail) })),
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

/** The JSON of `head`, left open inside one more key's list. */
function opening(head: object, key: string): string {
  return `${JSON.stringify(head).slice(0, -1)},"${key}":[`
}

/** All but the closing brace, an attempt at a time, since the whole may be hundreds of megabytes. */
function* textOf({ run, kept, signOffs, preferences, revisions, blobs }: Source): Generator<string> {
  const { id, kind, skillName, agent, revision, label, startedAt, finishedAt, plan, halts } = run
  const sampling = kind === 'sampling' && samplingOf(run)
  const head = {
    format: RECORD_FORMAT,
    version: RECORD_VERSION,
    run: { id, kind, agent, label, startedAt, finishedAt, plan, halts },
    skill: { name: skillName, revision },
    ...(sampling ? { verdicts: countVerdicts(sampling), agents: agentReports(sampling) } : { summary: summarise(run) }),
  }
  yield opening(head, 'cases')
  for (const entry of run.cases) {
    const { progress, attempts } = entry
    const standing = sampling ? { cells: cellRecords(entry, sampling) } : standingRecord(entry, run)
    if (entry !== run.cases[0]) yield ','
    yield opening({ ...entry.case, progress, removed: progress === 'removed', ...standing }, 'attempts')
    for (const each of attempts) {
      const { output, ...stored } = kept[each.id] ?? {}
      if (each !== attempts[0]) yield ','
      yield JSON.stringify({ ...attemptRecord(each, isStale(each, entry.case, revision)), ...stored, ...output?.() })
    }
    yield ']}'
  }
  const files = [...blobs]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([hash, content]) => [hash, content.toString('base64')] as const)
  yield `],${JSON.stringify({ signOffs, preferences, revisions, blobs: Object.fromEntries(files) }).slice(1, -1)}`
}

/** It closes with the checksum of all that comes before. */
export function* jsonRecord(source: Source): Generator<Buffer> {
  const hash = createHash('sha256')
  let room = LIMITS.recordBytes - CLOSING_BYTES
  for (const text of textOf(source)) {
    const part = Buffer.from(text)
    if ((room -= part.length) < 0) throw tooLarge()
    hash.update(part)
    yield part
  }
  yield Buffer.from(`,"checksum":"${hash.update('}').digest('hex')}"}\n`)
}
