import { createHash } from 'node:crypto'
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
import { tooLarge } from './bundle'
import { RECORD_FORMAT, RECORD_VERSION } from './version'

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

/** The JSON of `head` with one more key, whose items are written already. It lacks the closing brace. */
function withList(head: object, key: string, items: readonly (readonly Buffer[])[]): Buffer[] {
  return [
    Buffer.from(`${JSON.stringify(head).slice(0, -1)},"${key}":[`),
    ...items.flatMap((item, index) => (index > 0 ? [Buffer.from(','), ...item] : item)),
    Buffer.from(']'),
  ]
}

/** Closes the record with its checksum. */
function sealed(parts: readonly Buffer[]): Buffer {
  const checksum = parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .update('}')
    .digest('hex')
  const record = Buffer.concat([...parts, Buffer.from(`,"checksum":"${checksum}"}\n`)])
  if (record.length > LIMITS.recordBytes) throw tooLarge()
  return record
}

export function jsonRecord({ run, kept, signOffs, preferences, revisions, blobs }: Source): Buffer {
  const { id, kind, skillName, agent, revision, label, startedAt, finishedAt, plan, halts } = run
  const sampling = kind === 'sampling' && samplingOf(run)
  // Written an attempt at a time. As one string, of perhaps hundreds of megabytes, it takes twice as long.
  const cases = run.cases.map((entry) => {
    const attempts = entry.attempts.map((each) => {
      const { output, ...stored } = kept[each.id] ?? {}
      const record = { ...attemptRecord(each, isStale(each, entry.case, revision)), ...stored, ...output?.() }
      return [Buffer.from(JSON.stringify(record))]
    })
    const head = {
      ...entry.case,
      progress: entry.progress,
      removed: entry.progress === 'removed',
      ...(sampling ? { cells: cellRecords(entry, sampling) } : standingRecord(entry, run)),
    }
    return [...withList(head, 'attempts', attempts), Buffer.from('}')]
  })
  const head = {
    format: RECORD_FORMAT,
    version: RECORD_VERSION,
    run: { id, kind, agent, label, startedAt, finishedAt, plan, halts },
    skill: { name: skillName, revision },
    ...(sampling ? { verdicts: countVerdicts(sampling), agents: agentReports(sampling) } : { summary: summarise(run) }),
  }
  const files = [...blobs]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([hash, content]) => [hash, content.toString('base64')] as const)
  const tail = JSON.stringify({ signOffs, preferences, revisions, blobs: Object.fromEntries(files) })
  return sealed([...withList(head, 'cases', cases), Buffer.from(`,${tail.slice(1, -1)}`)])
}
