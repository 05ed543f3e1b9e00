import Database from 'better-sqlite3'
import { Refusal } from '../../domain/model/problem'
import { attemptsOf, type Attempt, type Run } from '../../domain/model/run'
import { addEvents, insertAttempt, insertReview } from './attempts'
import type { Bundle, Kept } from './bundle'
import type { Db } from './database'
import { makeDigests } from './digests'
import { addOutput } from './output'
import { saveBlob } from './revisions'
import { setRunCases } from './runs'
import { putScripts } from './script-results'
import { addDeletion, addSignOff } from './sign-offs'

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

function putRun(db: Db, skillId: string, run: Run): void {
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

/** An import can put right a run that joined a skill by its name. It takes none from the skill that it is of. */
function moveRun(db: Db, { id, revision }: Run, skillId: string): boolean {
  const sql = `SELECT path FROM runs JOIN skill_folders USING (skill_id) WHERE id = :id AND skill_id != :skillId
    AND (folder NOT NULL OR (triggering, instructions, files) = (:triggering, :instructions, :files))`
  const holder = db
    .prepare<[object], string>(sql)
    .pluck()
    .get({ ...revision, id, skillId })
  if (holder)
    throw new Refusal(
      `A run in this record belongs to the skill in ${holder}.`,
      'Nothing was imported. To use it for another skill, import it into another data folder.',
    )
  return db.prepare('UPDATE runs SET skill_id = ? WHERE id = ? AND skill_id != ?').run(skillId, id, skillId).changes > 0
}

/** Adds what is not stored yet, and says whether there was any. A run that was made here takes only reviews and scores. */
function mergeRun(db: Db, skillId: string, run: Run, kept: Bundle['kept']): boolean {
  const attempts = attemptsOf(run)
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
    // A manual attempt ends anew when its outcome is corrected.
    return !known || (endedAt ?? '') > (known.endedAt ?? '')
  })
  const count = db.prepare<[string], number>('SELECT count(*) FROM attempts WHERE run_id = ?').pluck().get(run.id) ?? 0
  const hasEnded = !stored?.finishedAt && run.finishedAt !== null && attempts.length >= count
  const isNewer = !stored || (stored.folder === null && (fresh.length > 0 || hasEnded))
  if (isNewer) putRun(db, skillId, run)
  const added = [isNewer, moveRun(db, run, skillId)]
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
  // Also proves that it can be judged, before it is kept.
  makeDigests(db, [run.id])
  return added.includes(true)
}

/** For each of its runs, whether it held anything new. Call it in a transaction. */
export function mergeBundle(db: Db, skillId: string, bundle: Bundle): boolean[] {
  const skill = { id: skillId, name: bundle.skillName }
  const prefer = db.prepare(
    'INSERT OR IGNORE INTO preferences VALUES (:id, :left, :right, :winner, :tester, :createdAt)',
  )
  try {
    addContent(db, bundle)
    const [first = false, ...others] = bundle.runs.map((run) => mergeRun(db, skillId, run, bundle.kept))
    const beside = [
      ...bundle.preferences.map((preference) => prefer.run(preference).changes > 0),
      ...bundle.signOffs.map((signOff) => addSignOff(db, skill, signOff)),
      ...bundle.deletions.map((deletion) => addDeletion(db, skill, deletion)),
      ...bundle.scripts.map((scripts) => putScripts(db, skillId, scripts)),
    ]
    return [first || beside.includes(true), ...others]
  } catch (error) {
    const isConflict = error instanceof Database.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT')
    throw isConflict
      ? conflict('it names a revision, a file or an attempt that it does not hold, or holds one twice')
      : error
  }
}
