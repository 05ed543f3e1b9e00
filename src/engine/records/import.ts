import Database from 'better-sqlite3'
import type { Imported } from '../../domain/contract'
import { Refusal } from '../../domain/model/problem'
import type { Attempt, Run } from '../../domain/model/run'
import { addEvents, insertAttempt, insertReview } from '../store/attempts'
import { write, type Db } from '../store/database'
import { makeDigest } from '../store/digests'
import { addOutput } from '../store/output'
import { saveBlob } from '../store/revisions'
import { setRunCases } from '../store/runs'
import { addSignOff } from '../store/sign-offs'
import type { Bundle, Kept } from './bundle'
import { readRecord, type RecordSource } from './read-record'

const conflict = (what: string): Refusal =>
  new Refusal(`The record does not fit with what is stored: ${what}.`, 'Nothing was imported. Export it again.')

function addContent(db: Db, { blobs, revisions }: Bundle): void {
  for (const [hash, content] of blobs) saveBlob(db, hash, content)
  for (const { revision, files } of revisions) {
    const sql = 'INSERT OR IGNORE INTO revisions VALUES (:id, :version, :triggering, :instructions, :files)'
    if (db.prepare(sql).run(revision).changes === 0) continue
    const insert = db.prepare('INSERT INTO revision_files VALUES (?, ?, ?, ?)')
    for (const { path, executable, hash } of files) insert.run(revision.id, path, Number(executable), hash)
  }
}

function putRun(db: Db, run: Run): void {
  db.prepare(
    `INSERT INTO runs (id, kind, skill_name, agent, revision_id, label, started_at, finished_at, plan, halts)
     VALUES (:id, :kind, :skillName, :agent, :revision, :label, :startedAt, :finishedAt, :plan, :halts)
     ON CONFLICT DO UPDATE SET revision_id = :revision, finished_at = :finishedAt, plan = :plan, halts = :halts`,
  ).run({ ...run, revision: run.revision.id, plan: JSON.stringify(run.plan), halts: JSON.stringify(run.halts) })
  db.prepare(`UPDATE run_cases SET progress = 'removed' WHERE run_id = ?`).run(run.id)
  setRunCases(db, run.id, run.cases)
}

/** In place of what an earlier record had of it while it was still going on. */
function putAttempt(db: Db, runId: string, attempt: Attempt, { files, output }: Kept): void {
  const { recording, transcript } = output()
  const { id } = attempt
  for (const table of ['events', 'attempt_output', 'attempt_files'])
    db.prepare(`DELETE FROM ${table} WHERE attempt_id = ?`).run(id)
  insertAttempt(db, runId, attempt, null)
  addEvents(db, id, attempt.evidence)
  addOutput(db, id, recording, transcript)
  const insert = db.prepare('INSERT INTO attempt_files VALUES (?, ?, ?, ?, ?, ?)')
  for (const { path, kind, bytes, hash, seed } of files) insert.run(id, path, kind, bytes, hash, seed)
}

/** Adds what is not stored yet, and says whether there was any. A run that was made here takes only reviews and scores. */
function merge(db: Db, bundle: Bundle): boolean {
  const { run, kept } = bundle
  const attempts = run.cases.flatMap((entry) => entry.attempts)
  const stored = db
    .prepare<[string], { folder: string | null; finishedAt: string | null }>(
      'SELECT folder, finished_at AS finishedAt FROM runs WHERE id = ?',
    )
    .get(run.id)
  const find = db.prepare<[string], { runId: string; endedAt: string | null }>(
    'SELECT run_id AS runId, ended_at AS endedAt FROM attempts WHERE id = ?',
  )
  const fresh = attempts.filter(({ id, endedAt }) => {
    const known = find.get(id)
    if (known && known.runId !== run.id) throw conflict(`attempt ${id} belongs to another run`)
    return !known || (endedAt !== null && known.endedAt === null)
  })
  const count = db.prepare<[string], number>('SELECT count(*) FROM attempts WHERE run_id = ?').pluck().get(run.id) ?? 0
  const hasEnded = !stored?.finishedAt && run.finishedAt !== null && attempts.length >= count
  const isNewer = !stored || (stored.folder === null && (fresh.length > 0 || hasEnded))
  addContent(db, bundle)
  if (isNewer) putRun(db, run)
  const added = [isNewer]
  const isFresh = new Set(isNewer ? fresh : [])
  for (const attempt of attempts) {
    const own = kept[attempt.id]
    if (own && isFresh.has(attempt)) putAttempt(db, run.id, attempt, own)
    for (const review of attempt.reviews) added.push(insertReview(db, attempt.id, review))
    for (const { id, scoring, createdAt } of own?.modelScorings ?? [])
      added.push(
        db
          .prepare('INSERT OR IGNORE INTO model_scorings VALUES (?, ?, ?, ?)')
          .run(id, attempt.id, JSON.stringify(scoring), createdAt).changes > 0,
      )
  }
  const prefer = db.prepare(
    'INSERT OR IGNORE INTO preferences VALUES (:id, :left, :right, :winner, :tester, :createdAt)',
  )
  for (const preference of bundle.preferences) added.push(prefer.run(preference).changes > 0)
  for (const signOff of bundle.signOffs) added.push(addSignOff(db, { name: run.skillName, folder: null }, signOff))
  // Also proves that it can be judged, before it is kept.
  makeDigest(db, run.id)
  return added.includes(true)
}

/** All of the records or none. It writes to the database and nowhere else, and runs nothing. */
export function importRecords(db: Db, sources: readonly RecordSource[]): Imported & { readonly skillName: string } {
  const bundles = sources.map(readRecord)
  try {
    const imported = write(db, () => bundles.filter((bundle) => merge(db, bundle)).length)
    return { imported, skipped: bundles.length - imported, skillName: bundles[0]?.run.skillName ?? '' }
  } catch (error) {
    const isConflict = error instanceof Database.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT')
    throw isConflict
      ? conflict('it names a revision, a file or an attempt that it does not hold, or holds one twice')
      : error
  }
}
