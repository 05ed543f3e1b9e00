import { randomUUID } from 'node:crypto'
import type { Case } from '../../domain/case'
import type { Evidence, EvidenceEvent } from '../../domain/evidence'
import { NO_DRAFT, type Attempt, type Draft, type Review, type Setup } from '../../domain/run'
import { now, write, type Db } from './database'
import { loadRevision } from './revisions'

export type NewAttempt = Pick<Attempt, 'case' | 'revision' | 'agent' | 'agentVersion' | 'setup' | 'mode'>

interface Row extends Omit<Attempt, 'case' | 'revision' | 'setup' | 'draft' | 'evidence' | 'reviews'> {
  readonly snapshot: string
  readonly revisionId: string
  readonly setup: string | null
  readonly draft: string | null
}

export function createAttempt(db: Db, runId: string, attempt: NewAttempt): string {
  const id = randomUUID()
  db.prepare(
    `INSERT INTO attempts
       (id, run_id, case_id, snapshot, revision_id, agent, agent_version, setup, purpose, mode, started_at, owner)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'test', ?, ?, ?)`,
  ).run(
    ...[id, runId, attempt.case.id, JSON.stringify(attempt.case), attempt.revision.id],
    ...[attempt.agent, attempt.agentVersion, attempt.setup && JSON.stringify(attempt.setup), attempt.mode, now()],
    attempt.mode === 'manual' ? null : process.pid,
  )
  return id
}

export function setModel(db: Db, attemptId: string, model: string): void {
  db.prepare('UPDATE attempts SET model = ? WHERE id = ?').run(model, attemptId)
}

export function endAttempt(db: Db, attemptId: string): void {
  db.prepare('UPDATE attempts SET ended_at = ?, owner = NULL WHERE id = ?').run(now(), attemptId)
}

export interface OpenAttempt {
  readonly id: string
  readonly owner: number
  readonly startedAt: string
}

export function openAttempts(db: Db): OpenAttempt[] {
  return db
    .prepare<[], OpenAttempt>('SELECT id, owner, started_at AS startedAt FROM attempts WHERE owner IS NOT NULL')
    .all()
}

export function addEvents(db: Db, attemptId: string, events: Evidence): void {
  const insert = db.prepare('INSERT INTO events (attempt_id, turn, type, event) VALUES (?, ?, ?, ?)')
  write(db, () => events.forEach((event) => insert.run(attemptId, event.turn, event.type, JSON.stringify(event))))
}

export function loadEvidence(db: Db, attemptId: string): EvidenceEvent[] {
  return db
    .prepare<[string], string>('SELECT event FROM events WHERE attempt_id = ? ORDER BY id')
    .pluck()
    .all(attemptId)
    .map((event) => JSON.parse(event) as EvidenceEvent)
}

export function clearEvidence(db: Db, attemptId: string): void {
  db.prepare('DELETE FROM events WHERE attempt_id = ?').run(attemptId)
}

export function editDraft(db: Db, attemptId: string, change: Partial<Draft>): void {
  db.prepare(`UPDATE attempts SET draft = json_patch(coalesce(draft, '{}'), ?) WHERE id = ?`).run(
    JSON.stringify(change),
    attemptId,
  )
}

/** It takes the place of the attempt's draft. */
export function addReview(db: Db, attemptId: string, review: Omit<Review, 'id' | 'createdAt'>): void {
  db.prepare('UPDATE attempts SET draft = NULL WHERE id = ?').run(attemptId)
  db.prepare(
    'INSERT INTO reviews VALUES (:id, :attemptId, :verdict, :score, :note, :suggested, :tester, :createdAt)',
  ).run({ ...review, id: randomUUID(), attemptId, createdAt: now() })
}

/** Oldest first. */
export function loadAttempts(db: Db, runId: string): (Attempt & { caseId: string })[] {
  const reviews = db.prepare<[string], Review>(
    `SELECT id, verdict, score, note, suggested, tester, created_at AS createdAt
     FROM reviews WHERE attempt_id = ? ORDER BY created_at, rowid`,
  )
  return db
    .prepare<[string], Row & { caseId: string }>(
      `SELECT id, case_id AS caseId, snapshot, revision_id AS revisionId, agent, agent_version AS agentVersion,
         model, setup, draft, purpose, mode, started_at AS startedAt, ended_at AS endedAt
       FROM attempts WHERE run_id = ? ORDER BY started_at, rowid`,
    )
    .all(runId)
    .map(({ snapshot, revisionId, setup, draft, ...row }) => ({
      ...row,
      case: JSON.parse(snapshot) as Case,
      revision: loadRevision(db, revisionId),
      setup: setup === null ? null : (JSON.parse(setup) as Setup),
      draft: draft === null ? null : { ...NO_DRAFT, ...(JSON.parse(draft) as Partial<Draft>) },
      evidence: loadEvidence(db, row.id),
      reviews: reviews.all(row.id),
    }))
}
