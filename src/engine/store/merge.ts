import Database from 'better-sqlite3'
import { refusal } from '../../messages/problem'
import type { Attempt, Run } from '../../domain/model/run'
import type { Revision } from '../../domain/model/skill'
import { addEvents, insertAttempt, insertReview, insertRuling } from './attempts'
import type { Bundle, Kept, Output } from './bundle'
import { perform, reused, type Db } from './database'
import { addManualResult } from './manual-results'
import { addOutput } from './output'
import { saveBlob } from './revisions'
import { countAttempts, setRunCases } from './runs'
import { putScripts } from './script-results'
import { addDeletion, addSignOff } from './sign-offs'

export interface Loaded extends Pick<Kept, 'files'> {
  readonly attempt: Attempt
  /** In parts. */
  readonly output: Iterable<Output>
}

export interface IncomingAttempt
  extends Pick<Attempt, 'id' | 'endedAt' | 'reviews' | 'rulings'>, Pick<Kept, 'modelScorings'> {
  load(): Loaded
}

export interface IncomingRun {
  /** Its cases have no attempts. */
  readonly run: Run
  readonly attempts: readonly IncomingAttempt[]
}

/** A record that is being imported. Whatever may be large is read only when it is stored. */
export interface Incoming extends Omit<Bundle, 'runs' | 'kept' | 'blobs' | 'decided'> {
  readonly runs: readonly IncomingRun[]
  readonly blobs: ReadonlyMap<string, () => Buffer>
}

/** The attempts that are stored already, and the run of no skill in which they wait. */
export type Preloaded = Map<IncomingRun, { readonly runId: string; readonly attempts: readonly IncomingAttempt[] }>

/** Gives a broken constraint the words for a user. */
export function asConflict(error: unknown): unknown {
  return error instanceof Database.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT')
    ? refusal('stored.record-inconsistent')
    : error
}

/** Does all of some work that could have been done in parts. */
const atOnce = (work: Iterable<void>): unknown => [...work]

export function addRevision(db: Db, revision: Revision): void {
  perform(db, 'INSERT OR IGNORE INTO revisions VALUES (:id, :version, :triggering, :instructions, :files)', revision)
}

/** It yields wherever a write may end. */
export function* addContent(db: Db, { blobs, revisions }: Incoming): Generator<void> {
  for (const [hash, read] of blobs) {
    if (!reused(db, 'SELECT 1 FROM blobs WHERE hash = ?').get(hash)) yield saveBlob(db, hash, read())
  }
  for (const { revision, files } of revisions) {
    addRevision(db, revision)
    if (reused(db, 'SELECT 1 FROM revision_files WHERE revision_id = ?').get(revision.id)) continue
    for (const { path, executable, hash } of files)
      perform(db, 'INSERT INTO revision_files VALUES (?, ?, ?, ?)', revision.id, path, Number(executable), hash)
    yield
  }
}

export function putRun(db: Db, skillId: string, run: Run): void {
  db.prepare(
    `INSERT INTO runs (id, kind, skill_name, agent, revision_id, label, started_at, finished_at, plan, halts, skill_id)
     VALUES (:id, :kind, :skillName, :agent, :revision, :label, :startedAt, :finishedAt, :plan, :halts, :skillId)
     ON CONFLICT DO UPDATE SET revision_id = :revision, finished_at = :finishedAt, plan = :plan, halts = :halts`,
  ).run({
    ...run,
    skillId,
    revision: run.revision.id,
    plan: JSON.stringify(run.plan),
    halts: JSON.stringify(run.halts),
  })
  db.prepare(`UPDATE run_cases SET progress = 'removed' WHERE run_id = ?`).run(run.id)
  setRunCases(db, run.id, run.cases)
}

/** In place of what an earlier record had of it while it was still going on. It yields wherever a write may end. */
export function* putAttempt(db: Db, runId: string, incoming: IncomingAttempt): Generator<void> {
  const { attempt, files, output } = incoming.load()
  const { id } = attempt
  for (const table of ['events', 'attempt_output', 'attempt_files'])
    perform(db, `DELETE FROM ${table} WHERE attempt_id = ?`, id)
  insertAttempt(db, runId, attempt, null)
  addEvents(db, id, attempt.evidence)
  for (const { path, kind, bytes, hash, seed } of files)
    perform(db, 'INSERT INTO attempt_files VALUES (?, ?, ?, ?, ?, ?)', id, path, kind, bytes, hash, seed)
  for (const { recording, transcript } of output) yield addOutput(db, id, recording, transcript)
}

/** An attempt's reviews, and models' scores and rulings. False when none was new. */
export function addOpinions(db: Db, { id: attemptId, reviews, rulings = [], modelScorings }: IncomingAttempt): boolean {
  const sql = 'INSERT OR IGNORE INTO model_scorings VALUES (?, ?, ?, ?)'
  return [
    ...reviews.map((review) => insertReview(db, attemptId, review)),
    ...rulings.map((ruling) => insertRuling(db, attemptId, ruling)),
    ...modelScorings.map(
      ({ id, scoring, createdAt }) => perform(db, sql, id, attemptId, JSON.stringify(scoring), createdAt) > 0,
    ),
  ].includes(true)
}

/** An import may move a run that was matched to a skill only by name, but never one that really is that skill's. */
function moveRun(db: Db, { id, revision }: Run, skillId: string): boolean {
  const sql = `SELECT path FROM runs JOIN skill_folders USING (skill_id) WHERE id = :id AND skill_id != :skillId
    AND (folder NOT NULL OR (triggering, instructions, files) = (:triggering, :instructions, :files))`
  const holder = db
    .prepare<[object], string>(sql)
    .pluck()
    .get({ ...revision, id, skillId })
  if (holder) throw refusal('stored.run-elsewhere', { folder: holder })
  return db.prepare('UPDATE runs SET skill_id = ? WHERE id = ? AND skill_id != ?').run(skillId, id, skillId).changes > 0
}

/** Makes the attempts show that have been waiting in `runId`. */
function reveal(db: Db, skillId: string, run: Run, runId: string): void {
  if (runId === run.id) {
    const sql = 'UPDATE runs SET skill_id = ?, skill_name = ?, finished_at = ? WHERE id = ?'
    return void perform(db, sql, skillId, run.skillName, run.finishedAt, runId)
  }
  putRun(db, skillId, run)
  perform(db, 'UPDATE attempts SET run_id = ? WHERE run_id = ?', run.id, runId)
  perform(db, 'DELETE FROM run_cases WHERE run_id = ?', runId)
  perform(db, 'DELETE FROM runs WHERE id = ?', runId)
}

/** Adds what is not stored yet, and says whether there was any. A run that was made here takes only reviews and scores. */
function mergeRun(db: Db, skillId: string, incoming: IncomingRun, preloaded: Preloaded): boolean {
  const { run } = incoming
  const waiting = preloaded.get(incoming)
  if (waiting) reveal(db, skillId, run, waiting.runId)
  const isIn = new Set(waiting?.attempts)
  const attempts = incoming.attempts.filter((attempt) => !isIn.has(attempt))
  const stored = reused<{ folder: string | null; finishedAt: string | null }>(
    db,
    'SELECT folder, finished_at AS finishedAt FROM runs WHERE id = ?',
  ).get(run.id)
  const find = reused<{ runId: string; endedAt: string | null }>(
    db,
    'SELECT run_id AS runId, ended_at AS endedAt FROM attempts WHERE id = ?',
  )
  const fresh = attempts.filter(({ id, endedAt }) => {
    const known = find.get(id)
    if (known && known.runId !== run.id) throw refusal('stored.attempt-elsewhere', { id })
    // A manual attempt ends anew when its outcome is corrected.
    return !known || (endedAt ?? '') > (known.endedAt ?? '')
  })
  const hasEnded =
    !stored?.finishedAt && run.finishedAt !== null && incoming.attempts.length >= countAttempts(db, [run.id])
  const isNewer = !stored || (stored.folder === null && (fresh.length > 0 || hasEnded))
  if (isNewer) putRun(db, skillId, run)
  for (const attempt of isNewer ? fresh : []) atOnce(putAttempt(db, run.id, attempt))
  const added = [waiting !== undefined, isNewer, moveRun(db, run, skillId)]
  return [...added, ...attempts.map((attempt) => addOpinions(db, attempt))].includes(true)
}

/** For each of its runs, whether it held anything new. Call it in a transaction. */
export function mergeRecord(db: Db, skillId: string, record: Incoming, preloaded: Preloaded): boolean[] {
  const skill = { id: skillId, name: record.skillName }
  const prefer = 'INSERT OR IGNORE INTO preferences VALUES (:id, :left, :right, :winner, :tester, :createdAt)'
  // Again, since a deletion may have taken files that nothing used yet.
  atOnce(addContent(db, record))
  const [first = false, ...others] = record.runs.map((run) => mergeRun(db, skillId, run, preloaded))
  const beside = [
    ...record.preferences.map((preference) => perform(db, prefer, preference) > 0),
    ...record.signOffs.map((signOff) => addSignOff(db, skill, signOff)),
    ...record.deletions.map((deletion) => addDeletion(db, skill, deletion)),
    ...(record.manualResults ?? []).map((result) => addManualResult(db, skillId, result)),
    ...record.scripts.map((scripts) => putScripts(db, skillId, scripts)),
  ]
  return [first || beside.includes(true), ...others]
}
