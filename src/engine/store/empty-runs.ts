import { write, type Db } from './database'

/** Removes those of these runs that nobody has begun. No result goes with them, so no deletion is noted. */
export function removeEmptyRuns(db: Db, runIds: readonly string[]): void {
  const isEmpty = db.prepare(
    'SELECT 1 FROM runs WHERE id = ? AND owner IS NULL AND NOT EXISTS (SELECT 1 FROM attempts WHERE run_id = runs.id)',
  )
  const removals = ['run_cases WHERE run_id', 'digests WHERE run_id', 'runs WHERE id'].map((rows) =>
    db.prepare(`DELETE FROM ${rows} = ?`),
  )
  write(db, () => {
    for (const id of runIds.filter((each) => isEmpty.get(each))) for (const removal of removals) removal.run(id)
  })
}
