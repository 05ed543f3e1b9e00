import Database from 'better-sqlite3'
import { randomInt } from 'node:crypto'
import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { storageFaultOf } from '../../domain/model/problem'
import type { Db } from './database'

// Whoever drives a run or an attempt holds the lock on a file of their own, which the system frees when they die.
// A process id would not do: it is soon given to another program.
const held = new WeakMap<Db, { readonly owner: number; readonly lock: Database.Database }>()

const fileOf = (db: Db, owner: number): string => join(dirname(db.name), 'owners', String(owner))

function takeLock(path: string, timeout = 0): Database.Database {
  const lock = new Database(path, { timeout })
  try {
    return lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  } catch (error) {
    lock.close()
    throw error
  }
}

/** The number under which this connection owns things. */
export function ownerFor(db: Db): number {
  const known = held.get(db)
  if (known) return known.owner
  const owner = randomInt(2 ** 32, 2 ** 47)
  mkdirSync(dirname(fileOf(db, owner)), { recursive: true })
  held.set(db, { owner, lock: takeLock(fileOf(db, owner)) })
  return owner
}

/** Does the work while no other import does. Null if one still does after the wait. */
export function withImportLock<Result>(db: Db, waitMs: number, work: () => Result): Result | null {
  let lock: Database.Database
  try {
    lock = takeLock(join(dirname(db.name), 'import.lock'), waitMs)
  } catch (error) {
    if (storageFaultOf(error) === 'locked') return null
    throw error
  }
  try {
    return work()
  } finally {
    lock.close()
  }
}

export function isAlive(db: Db, owner: number | null): boolean {
  if (owner === null || !existsSync(fileOf(db, owner))) return false
  try {
    // A reader is kept out by the owner alone, and never by another who is asking too.
    const file = new Database(fileOf(db, owner), { timeout: 0, readonly: true })
    try {
      file.pragma('schema_version')
    } finally {
      file.close()
    }
    return false
  } catch (error) {
    return error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY'
  }
}

export function forgetOwner(db: Db, owner: number): void {
  db.prepare('UPDATE runs SET owner = NULL WHERE owner = ?').run(owner)
  rmSync(fileOf(db, owner), { force: true })
}

/** The owners of runs and attempts that have died. */
export function deadOwners(db: Db): number[] {
  const sql = 'SELECT owner FROM runs WHERE owner NOT NULL UNION SELECT owner FROM attempts WHERE owner NOT NULL'
  return db
    .prepare<[], number>(sql)
    .pluck()
    .all()
    .filter((owner) => !isAlive(db, owner))
}

export function closeDatabase(db: Db): void {
  const own = held.get(db)
  own?.lock.close()
  if (own) rmSync(fileOf(db, own.owner), { force: true })
  db.close()
}
