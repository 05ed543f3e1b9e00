import Database from 'better-sqlite3'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, Refusal } from '../../domain/problem'
import { MIGRATIONS } from './migrations'

export type Db = Database.Database

const BUSY_MS = 10_000

/** Takes the write lock first. A transaction that reads and then writes would fail at once beside another writer. */
export function write<Result>(db: Db, work: () => Result): Result {
  return db.transaction(work).immediate()
}

export function migrate(db: Db, migrations: readonly string[] = MIGRATIONS): void {
  const applied = (): number => db.pragma('user_version', { simple: true }) as number
  if (applied() > migrations.length) {
    throw new Refusal(`${db.name} was written by a newer Skillwalk.`, 'Update Skillwalk. The file was not changed.')
  }
  if (applied() === migrations.length) return
  write(db, () => {
    // Read again under the lock: another process may just have migrated.
    for (const sql of migrations.slice(applied())) db.exec(sql)
    db.pragma(`user_version = ${migrations.length}`)
  })
}

function useWal(db: Db): void {
  // Changing the journal mode does not wait for a lock, and two processes may create the file together.
  for (const deadline = Date.now() + BUSY_MS; ;) {
    try {
      return void db.pragma('journal_mode = WAL')
    } catch (error) {
      if (!(error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') || Date.now() > deadline) throw error
    }
  }
}

export function openDatabase(dataFolder: string): Db {
  const path = join(dataFolder, 'skillwalk.db')
  try {
    mkdirSync(dataFolder, { recursive: true, mode: 0o700 })
    const db = new Database(path, { timeout: BUSY_MS })
    // It takes effect only in a new file, and lets a deletion give its space back.
    if (db.pragma('page_count', { simple: true }) === 0) db.pragma('auto_vacuum = INCREMENTAL')
    useWal(db)
    db.pragma('foreign_keys = ON')
    // The default of 16 MB only fills with transcripts that are written once.
    db.pragma('cache_size = -2000')
    // A saved review has to outlive a power cut too.
    db.pragma('synchronous = FULL')
    migrate(db)
    return db
  } catch (error) {
    if (error instanceof Refusal) throw error
    const isDamaged = error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)
    const remedy = isDamaged
      ? 'The file is damaged, and was not changed. Restore a backup, or move it aside to start afresh.'
      : 'Check that the folder is writable and the disk has room, or set SKILLWALK_HOME to another folder.'
    throw new Refusal(`${path} cannot be opened: ${messageOf(error)}.`, remedy)
  }
}

export function now(): string {
  return new Date().toISOString()
}
