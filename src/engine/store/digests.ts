import { setImmediate } from 'node:timers/promises'
import { version as release } from '../../../package.json'
import { digestOf, type Digest } from '../../domain/results/digest'
import { write, type Db } from './database'
import { loadRun, type Named } from './runs'

/** Raise the number with any change to a digest's shape, since a checkout is updated between releases. */
const version = `${release}/4`
const OF_SKILL = '(skill_name = :name OR folder = :folder)'

/** A trigger drops a run's digest when the run changes, and another version of the judge makes its own. */
export function makeDigest(db: Db, runId: string): void {
  write(db, () => {
    const parts = Object.entries(digestOf(loadRun(db, runId)))
    const insert = db.prepare('INSERT OR REPLACE INTO digests VALUES (?, ?, ?, ?)')
    for (const [part, value] of parts) insert.run(runId, part, version, JSON.stringify(value))
  })
}

function undigested(db: Db, { name, folder }: Named): string[] {
  const sql = `SELECT id FROM runs WHERE ${OF_SKILL}
    AND NOT EXISTS (SELECT 1 FROM digests WHERE run_id = runs.id AND part = 'listing' AND version = :version)`
  return db.prepare<[object], string>(sql).pluck().all({ name, folder, version })
}

/** Reads while every run of the skill has a digest. */
export async function withDigests<Result>(db: Db, skill: Named, read: () => Result): Promise<Result> {
  for (const id of undigested(db, skill)) {
    // The terminal gets its turn between runs.
    await setImmediate()
    if (db.prepare('SELECT 1 FROM runs WHERE id = ?').get(id)) makeDigest(db, id)
  }
  return write(db, () => {
    for (const id of undigested(db, skill)) makeDigest(db, id)
    return read()
  })
}

export function digestPart<Part extends keyof Digest>(db: Db, runId: string, part: Part): Digest[Part] {
  const sql = 'SELECT value FROM digests WHERE run_id = ? AND part = ?'
  return JSON.parse(db.prepare<[string, string], string>(sql).pluck().get(runId, part) ?? '') as Digest[Part]
}

/** Of each of the skill's runs, newest first. */
export function digestParts<Part extends keyof Digest>(db: Db, { name, folder }: Named, part: Part): Digest[Part][] {
  // CROSS keeps SQLite from going through every digest of every skill.
  const sql = `SELECT value FROM runs CROSS JOIN digests ON run_id = runs.id AND part = :part
    WHERE ${OF_SKILL} ORDER BY started_at DESC, runs.rowid DESC`
  const values = db.prepare<[object], string>(sql).pluck().all({ name, folder, part })
  return values.map((value) => JSON.parse(value) as Digest[Part])
}
