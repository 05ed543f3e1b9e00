import { randomUUID } from 'node:crypto'
import type { Case } from '../../domain/model/case'
import type { Evidence } from '../../domain/model/evidence'
import { refusal } from '../../messages/problem'
import { NO_DRAFT, type Draft, type Review } from '../../domain/model/review'
import { rubricKey } from '../../domain/model/rubric'
import type { Ruling } from '../../domain/model/ruling'
import type { Attempt } from '../../domain/model/run'
import type { Setup } from '../../domain/model/setup'
import type { Revision } from '../../domain/model/skill'
import { now, perform, reused, write, type Db } from './database'
import { maskOf, textToStore } from './masking'
import { ownerFor } from './owners'
import { loadRevision } from './revisions'

export type NewAttempt = Omit<Attempt, 'id' | 'startedAt' | 'endedAt' | 'evidence' | 'draft' | 'reviews'>

interface Row extends Omit<
  Attempt,
  'case' | 'revision' | 'setup' | 'draft' | 'evidence' | 'reviews' | 'rulings' | 'askedModel'
> {
  readonly askedModel: string | null
  readonly snapshot: string
  readonly revisionId: string
  readonly setup: string | null
  readonly draft: string | null
  readonly events: string | null
  readonly reviews: string
  readonly rulings: string | null
}

const REVIEWS = `(SELECT json_group_array(json_object('id', id, 'verdict', verdict, 'score', score, 'note', note, 'ticks', json(ticks),
    'scoring', json(scoring), 'suggested', suggested, 'isChosen', json(iif(is_chosen, 'true', 'false')),
    'testerId', tester_id, 'tester', tester, 'createdAt', created_at) ORDER BY created_at, rowid)
  FROM reviews WHERE attempt_id = attempts.id)`

const ATTEMPTS = `SELECT id, snapshot, revision_id AS revisionId, agent, agent_version AS agentVersion, model, effort, setup,
    asked_model AS askedModel, draft, purpose, mode, sample, started_at AS startedAt, ended_at AS endedAt,
    (SELECT group_concat(event) FROM (SELECT event FROM events WHERE attempt_id = attempts.id ORDER BY id)) AS events,
    (SELECT group_concat(ruling) FROM (SELECT ruling FROM rulings WHERE attempt_id = attempts.id ORDER BY created_at, rowid)) AS rulings,
    ${REVIEWS} AS reviews
  FROM attempts`

/** One that is there already only gets its end and its model. */
export function insertAttempt(
  db: Db,
  runId: string,
  attempt: NewAttempt & Pick<Attempt, 'id' | 'startedAt' | 'endedAt'>,
  owner: number | null,
): void {
  const { case: snapshot, revision, setup } = attempt
  perform(
    db,
    `INSERT INTO attempts (id, run_id, case_id, snapshot, revision_id, agent, agent_version, model, effort, setup,
       asked_model, purpose, mode, sample, started_at, ended_at, owner)
     VALUES (:id, :runId, :caseId, :snapshot, :revisionId, :agent, :agentVersion, :model, :effort, :setup,
       :askedModel, :purpose, :mode, :sample, :startedAt, :endedAt, :owner)
     ON CONFLICT DO UPDATE SET ended_at = :endedAt, model = :model, effort = :effort`,
    {
      ...{ ...attempt, runId, owner, caseId: snapshot.id, snapshot: JSON.stringify(snapshot), revisionId: revision.id },
      setup: setup && JSON.stringify(setup),
      askedModel: attempt.askedModel ?? null,
    },
  )
}

export function createAttempt(db: Db, runId: string, attempt: NewAttempt): string {
  const id = randomUUID()
  insertAttempt(
    db,
    runId,
    { ...attempt, id, startedAt: now(), endedAt: null },
    attempt.mode === 'manual' ? null : ownerFor(db),
  )
  return id
}

/** The agent's own word replaces what was asked for. */
export function setModel(
  db: Db,
  attemptId: string,
  { model, effort }: Partial<Pick<Attempt, 'model' | 'effort'>>,
): void {
  const sql = 'UPDATE attempts SET model = coalesce(?, model), effort = coalesce(?, effort) WHERE id = ?'
  db.prepare(sql).run(model ?? null, effort ?? null, attemptId)
}

export function endAttempt(db: Db, attemptId: string): void {
  db.prepare('UPDATE attempts SET ended_at = ?, owner = NULL WHERE id = ?').run(now(), attemptId)
}

export function attemptsOwnedBy(db: Db, owner: number): string[] {
  return db.prepare<[number], string>('SELECT id FROM attempts WHERE owner = ?').pluck().all(owner)
}

export function addEvents(db: Db, attemptId: string, events: Evidence): void {
  const sql = 'INSERT INTO events (attempt_id, turn, type, event) VALUES (?, ?, ?, ?)'
  write(db, () => events.forEach((event) => perform(db, sql, attemptId, event.turn, event.type, JSON.stringify(event))))
}

export function loadReviews(db: Db, attemptId: string): Review[] {
  const text = reused<string>(db, `SELECT ${REVIEWS} FROM attempts WHERE id = ?`).pluck().get(attemptId)
  return JSON.parse(text ?? '[]') as Review[]
}

export function clearEvidence(db: Db, attemptId: string): void {
  db.prepare('DELETE FROM events WHERE attempt_id = ?').run(attemptId)
}

export function editDraft(db: Db, attemptId: string, change: Partial<Draft>): void {
  db.prepare(`UPDATE attempts SET draft = json_patch(coalesce(draft, '{}'), ?) WHERE id = ?`).run(
    JSON.stringify({ ...maskOf(db).all(change), ...(change.reply && { reply: textToStore(db, change.reply) }) }),
    attemptId,
  )
}

/** False when it was there already. */
export function insertReview(db: Db, attemptId: string, review: Review): boolean {
  const sql = `INSERT INTO reviews VALUES (:id, :attemptId, :verdict, :score, :note, :ticks, :scoring, :suggested, :tester, :createdAt,
    :testerId, :isChosen)
    ON CONFLICT DO NOTHING`
  const [ticks, scoring] = [JSON.stringify(review.ticks), review.scoring && JSON.stringify(review.scoring)]
  return perform(db, sql, { ...review, ticks, scoring, attemptId, isChosen: Number(review.isChosen) }) > 0
}

/** It takes the place of the attempt's draft, but for scores that were begun on a rubric and that it does not finish. */
export function addReview(db: Db, attemptId: string, review: Omit<Review, 'id' | 'createdAt'>): void {
  const stored = db.prepare<[string], string | null>('SELECT draft FROM attempts WHERE id = ?').pluck().get(attemptId)
  const { begun } = JSON.parse(stored ?? '{}') as Partial<Draft>
  const isOpen = begun && rubricKey(begun.rubric) !== rubricKey(review.scoring?.rubric ?? [])
  db.prepare('UPDATE attempts SET draft = ? WHERE id = ?').run(isOpen ? JSON.stringify({ begun }) : null, attemptId)
  insertReview(db, attemptId, { ...review, note: maskOf(db).text(review.note), id: randomUUID(), createdAt: now() })
}

/** False when it was there already. */
export function insertRuling(db: Db, attemptId: string, ruling: Ruling): boolean {
  const sql = 'INSERT OR IGNORE INTO rulings VALUES (?, ?, ?, ?)'
  return perform(db, sql, ruling.id, attemptId, JSON.stringify(ruling), ruling.createdAt) > 0
}

/** Attempts that have the same case, set-up or revision share one object for it. */
function attemptReader(db: Db): (row: Row) => Attempt {
  const known = new Map<string, unknown>()
  const shared = <Value>(text: string, read: (text: string) => unknown = JSON.parse): Value =>
    (known.get(text) ?? known.set(text, read(text)).get(text)) as Value
  return ({ id, agent, agentVersion, model, effort, purpose, mode, sample, startedAt, endedAt, ...row }) => ({
    id,
    agent,
    agentVersion,
    model,
    ...(row.askedModel !== null && { askedModel: row.askedModel }),
    effort,
    purpose,
    mode,
    sample,
    startedAt,
    endedAt,
    case: shared<Case>(row.snapshot),
    revision: shared<Revision>(row.revisionId, (revisionId) => loadRevision(db, revisionId)),
    setup: shared<Setup | null>(row.setup ?? 'null'),
    draft: row.draft === null ? null : { ...NO_DRAFT, ...(JSON.parse(row.draft) as Partial<Draft>) },
    evidence: JSON.parse(`[${row.events ?? ''}]`) as Evidence,
    reviews: JSON.parse(row.reviews) as Review[],
    ...(row.rulings !== null && { rulings: JSON.parse(`[${row.rulings}]`) as Ruling[] }),
  })
}

export function loadAttempt(db: Db, id: string): Attempt {
  const row = reused<Row>(db, `${ATTEMPTS} WHERE id = ?`).get(id)
  if (!row) throw refusal('stored.no-attempt', { id })
  return attemptReader(db)(row)
}

/** Oldest first. Each is given to `take` as it is read, so that their evidence need not all be held. */
export function mapAttempts<Taken>(db: Db, runId: string, take: (attempt: Attempt) => Taken): Taken[] {
  const read = attemptReader(db)
  const rows = reused<Row>(db, `${ATTEMPTS} WHERE run_id = ? ORDER BY started_at, rowid`).iterate(runId)
  return Array.from(rows, (row) => take(read(row)))
}

export function runOfAttempt(db: Db, id: string): string | undefined {
  return reused<string>(db, 'SELECT run_id FROM attempts WHERE id = ?').pluck().get(id)
}
