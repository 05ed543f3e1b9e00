import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Deletion } from '../../domain/gate/sign-off'
import { refusal } from '../../messages/problem'
import { shownFolder } from '../paths'
import { write, type Db } from './database'
import { isAlive } from './owners'
import { addDeletion, type Owning } from './sign-offs'

const RUNS = 'SELECT value FROM json_each(:ids)'
const ATTEMPTS = `SELECT id FROM attempts WHERE run_id IN (${RUNS})`

/** What some runs use. A fixture's hash and a neighbour's revision stand only inside JSON. */
const revisionsOf = (runs: string): string =>
  `SELECT revision_id FROM runs WHERE id IN (${runs}) UNION SELECT revision_id FROM attempts WHERE run_id IN (${runs})
   UNION SELECT value ->> 'revisionId' FROM runs, json_each(plan, '$.neighbours') WHERE runs.id IN (${runs})`
const USED_BLOBS = `SELECT hash FROM revision_files UNION SELECT hash FROM attempt_files UNION SELECT seed FROM attempt_files
  UNION SELECT atom FROM (SELECT snapshot FROM attempts WHERE snapshot LIKE '%"fixtures"%' UNION SELECT snapshot FROM run_cases),
    json_tree(snapshot, '$.fixtures') WHERE key = 'hash'
  UNION SELECT atom FROM (SELECT snapshot FROM attempts WHERE snapshot LIKE '%"sources"%' UNION SELECT snapshot FROM run_cases),
    json_tree(snapshot, '$.workspace.sources') WHERE key = 'hash'
  UNION SELECT atom FROM (SELECT snapshot FROM attempts WHERE snapshot LIKE '%"mocks"%' UNION SELECT snapshot FROM run_cases),
    json_tree(snapshot, '$.mocks.files') WHERE key = 'hash'`

/** `owners` are the processes in charge of the runs or their attempts. */
export function assertAtRest(db: Db, owners: readonly (number | null)[]): void {
  if (owners.some((owner) => isAlive(db, owner))) throw refusal('stored.still-running')
}

/** With all that only they used. Returns the ids of their attempts. Call it in a transaction. */
export function removeRuns(db: Db, runIds: readonly string[]): string[] {
  const ids = JSON.stringify(runIds)
  const column = (sql: string): string[] => db.prepare<[object], string>(sql).pluck().all({ ids })
  const [attempts, revisions] = [column(ATTEMPTS), column(revisionsOf(RUNS))]
  for (const sql of [
    `preferences WHERE left_id IN (${ATTEMPTS}) OR right_id IN (${ATTEMPTS})`,
    ...['events', 'attempt_output', 'attempt_files', 'reviews', 'model_scorings', 'rulings'].map(
      (table) => `${table} WHERE attempt_id IN (${ATTEMPTS})`,
    ),
    ...['attempts', 'run_cases', 'digests'].map((table) => `${table} WHERE run_id IN (${RUNS})`),
    `runs WHERE id IN (${RUNS})`,
  ])
    db.prepare(`DELETE FROM ${sql}`).run({ ids })

  const ALL = 'SELECT id FROM runs'
  const usedRevisions = new Set(column(`${revisionsOf(ALL)} UNION SELECT revision_id FROM sign_offs`))
  for (const id of revisions.filter((each) => !usedRevisions.has(each))) {
    db.prepare('DELETE FROM revision_files WHERE revision_id = ?').run(id)
    db.prepare('DELETE FROM revisions WHERE id = ?').run(id)
  }
  // Every unused one: a file that a later turn replaced, or that a second import brought, names no run.
  db.exec(`DELETE FROM blobs WHERE hash IN (SELECT hash FROM blobs EXCEPT SELECT * FROM (${USED_BLOBS}))`)
  return attempts
}

/** Returns the bytes given back to the disk. Sign-offs stay. */
export function deleteRuns(db: Db, skill: Owning, deletions: readonly Deletion[]): number {
  const runIds = deletions.map(({ run }) => run.id)
  const size = (): number =>
    (db.pragma('page_count', { simple: true }) as number) * (db.pragma('page_size', { simple: true }) as number)
  const before = size()
  const attemptIds = write(db, () => {
    const owners = `SELECT owner FROM runs WHERE id IN (${RUNS}) UNION SELECT owner FROM attempts WHERE run_id IN (${RUNS})`
    assertAtRest(
      db,
      db
        .prepare<[object], number | null>(owners)
        .pluck()
        .all({ ids: JSON.stringify(runIds) }),
    )
    for (const deletion of deletions) addDeletion(db, skill, deletion)
    return removeRuns(db, runIds)
  })
  for (const id of attemptIds) rmSync(join(shownFolder(dirname(db.name)), id), { recursive: true, force: true })
  db.exec('PRAGMA incremental_vacuum')
  db.pragma('wal_checkpoint(TRUNCATE)')
  return Math.max(0, before - size())
}
