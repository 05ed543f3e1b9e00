// An import shows all at once or not at all, and yet must not keep the write lock from running attempts.
// So its bulk goes in first, in short writes, under runs that belong to no skill. One more write then gives them theirs.
import { randomUUID } from 'node:crypto'
import { refusal } from '../../messages/problem'
import { runOfAttempt } from './attempts'
import { inShortWrites, write, type Db } from './database'
import { removeRuns } from './deletion'
import {
  addContent,
  addOpinions,
  addRevision,
  asConflict,
  putAttempt,
  putRun,
  type Incoming,
  type Preloaded,
} from './merge'
import { withImportLock } from './owners'
import { NO_SKILL } from './skills'

const WAIT_MS = 10 * 60 * 1000

const hiddenRuns = (db: Db): string[] =>
  db.prepare<[string], string>('SELECT id FROM runs WHERE skill_id = ?').pluck().all(NO_SKILL)

function discard(db: Db): void {
  write(db, () => removeRuns(db, hiddenRuns(db)))
}

/** Takes away what an import that was killed had put in. */
export function discardAbandonedImport(db: Db): void {
  if (hiddenRuns(db).length > 0) withImportLock(db, 0, () => discard(db))
}

function* preload(db: Db, record: Incoming, preloaded: Preloaded): Generator<void> {
  const find = db.prepare<[string], { folder: string | null }>('SELECT folder FROM runs WHERE id = ?')
  for (const incoming of record.runs) {
    const { run, attempts } = incoming
    const stored = find.get(run.id)
    const unknown = attempts.filter(({ id }) => !runOfAttempt(db, id))
    if (stored && (stored.folder !== null || unknown.length === 0)) continue
    // More attempts of a run that is here already wait in a run of their own.
    const runId = stored ? randomUUID() : run.id
    addRevision(db, run.revision)
    putRun(db, NO_SKILL, { ...run, id: runId, skillName: '', finishedAt: null })
    preloaded.set(incoming, { runId, attempts: unknown })
    yield
  }
  yield* addContent(db, record)
  for (const incoming of record.runs) {
    const { runId = '', attempts = [] } = preloaded.get(incoming) ?? {}
    for (const attempt of attempts) {
      yield* putAttempt(db, runId, attempt)
      addOpinions(db, attempt)
    }
  }
}

/** Puts the records' bulk in, and has `merge` make it show. If either fails, it is taken away again. One import at a time. */
export function preloading<Result>(
  db: Db,
  records: readonly Incoming[],
  merge: (preloaded: Preloaded) => Result,
): Result {
  const done = withImportLock(db, WAIT_MS, () => {
    if (hiddenRuns(db).length > 0) discard(db)
    const preloaded: Preloaded = new Map()
    try {
      for (const record of records) inShortWrites(db, preload(db, record, preloaded))
      return { result: merge(preloaded) }
    } catch (error) {
      try {
        discard(db)
      } catch {
        // The first failure is the one to report. What is left shows nowhere, and goes at the next start.
      }
      throw asConflict(error)
    }
  })
  if (done) return done.result
  throw refusal('stored.import-busy')
}
