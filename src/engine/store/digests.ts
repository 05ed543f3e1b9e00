import { randomUUID } from 'node:crypto'
import { sum } from '../../domain/model/statistics'
import { byTime, digestOf, isDigestible, type Digest } from '../../domain/results/digest'
import { listingOf, type RunListing } from '../../domain/results/listing'
import { writeInPassing, type Db } from './database'
import { packed, unpacked } from './packed-digests'
import { loadRun, skillOfRun } from './runs'

/** A hash of the code that makes digests, put in by the build, so that none outlives a change to the judge. */
declare const DIGEST_VERSION: string

const RUNS = `runs LEFT JOIN digests ON run_id = runs.id AND version = :version WHERE skill_id = :skillId`
const NEWEST_FIRST = 'ORDER BY started_at DESC, runs.id'

/**
 * It holds no lock while it judges. A trigger drops a run's row when the run changes,
 * so the digests of a run that changed meanwhile find no row to go in.
 */
export function makeDigests(db: Db, runIds: readonly string[]): void {
  const stamp = randomUUID()
  const claim = db.prepare('INSERT OR REPLACE INTO digests SELECT id, ?, ?, NULL, NULL FROM runs WHERE id = ?')
  const claimed = writeInPassing(db, () => runIds.filter((id) => claim.run(DIGEST_VERSION, stamp, id).changes > 0))
  const fill = db.prepare('UPDATE digests SET listing = ?, attempts = ? WHERE run_id = ? AND stamp = ?')
  const made = db.transaction(() =>
    claimed
      .filter((id) => skillOfRun(db, id))
      .map((id) => {
        const run = loadRun(db, id)
        const attempts = run.cases.flatMap((entry) => entry.attempts).filter(isDigestible)
        const digests = attempts.map((attempt) => digestOf(attempt, run)).sort(byTime)
        return [JSON.stringify(listingOf(run, digests)), packed(digests), id, stamp]
      }),
  )()
  writeInPassing(db, () => made.forEach((row) => fill.run(row)))
}

/** The skill's runs that have no digests, with the number of their attempts. */
export function undigested(db: Db, skillId: string): { id: string; attempts: number }[] {
  const sql = `SELECT id, (SELECT count(*) FROM attempts WHERE attempts.run_id = runs.id) AS attempts
    FROM ${RUNS} AND listing IS NULL`
  return db.prepare<[object], { id: string; attempts: number }>(sql).all({ skillId, version: DIGEST_VERSION })
}

/** Reads while every run of the skill has its digests. */
export function withDigests<Result>(db: Db, skillId: string, read: () => Result): Result {
  const isWhole = (): boolean => undigested(db, skillId).length === 0
  // Most often nothing is missing, and no writer need wait.
  const found = db.transaction(() => isWhole() && { result: read() })()
  if (found) return found.result
  return writeInPassing(db, () => {
    makeDigests(
      db,
      undigested(db, skillId).map(({ id }) => id),
    )
    return read()
  })
}

/** Newest first. */
export function loadListings(db: Db, skillId: string): RunListing[] {
  return db
    .prepare<[object], string>(`SELECT listing FROM ${RUNS} ${NEWEST_FIRST}`)
    .pluck()
    .all({ skillId, version: DIGEST_VERSION })
    .map((text) => JSON.parse(text) as RunListing)
}

/** By run and stamp: the digests of the skill that was last asked for. */
const lastRead = new WeakMap<Db, Map<string, Digest[]>>()

/** A list for each run, oldest first. */
export function loadDigests(db: Db, skillId: string): Digest[][] {
  const read = db.prepare<[string], string>('SELECT attempts FROM digests WHERE run_id = ?').pluck()
  const rows = db
    .prepare<[object], [string, string]>(`SELECT id, stamp FROM ${RUNS} ${NEWEST_FIRST}`)
    .raw()
    .all({ skillId, version: DIGEST_VERSION })
  const known = lastRead.get(db)
  const all = new Map(
    rows.reverse().map(([id, stamp]) => [id + stamp, known?.get(id + stamp) ?? unpacked(read.get(id) ?? '')]),
  )
  lastRead.set(db, all)
  return [...all.values()]
}

/** So many runs go in one write, which would otherwise take longer than judging them. */
const BATCH = 16

/** For a thread. It adds to `done` the attempts that it has been through. */
export function digestRuns(db: Db, runs: ReturnType<typeof undigested>, done: Int32Array): void {
  for (let at = 0; at < runs.length; at += BATCH) {
    const batch = runs.slice(at, at + BATCH)
    makeDigests(
      db,
      batch.map(({ id }) => id),
    )
    Atomics.add(done, 0, sum(batch.map(({ attempts }) => attempts)))
  }
}
