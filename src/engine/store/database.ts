import Database from 'better-sqlite3'
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isDamage, messageOf } from '../../domain/model/problem'
import { problemOf, refusal, Refusal } from '../../messages/problem'
import { isRunning } from '../process/processes'
import { clearSuspicion, DATABASE_FILE, isSuspect, setAside, stamp } from './damage'
import { MIGRATIONS, type Migration } from './migrations'

export type Db = Database.Database

const BUSY_MS = 10_000

/**
 * Takes the write lock first. A transaction that reads and then writes would fail at once beside another writer.
 * Inside another, it stands or falls with that one.
 */
export function write<Result>(db: Db, work: () => Result): Result {
  return db.inTransaction ? work() : db.transaction(work).immediate()
}

/** Does not wait for the disk, which would hold up terminals and agents. The next `write` takes this to the disk too. */
export function writeInPassing<Result>(db: Db, work: () => Result): Result {
  if (db.inTransaction) return work()
  db.exec('PRAGMA synchronous = NORMAL')
  try {
    return write(db, work)
  } finally {
    db.exec('PRAGMA synchronous = FULL')
  }
}

/** Another writer that has just begun to wait asks again every 25 ms, and later every 100. */
const [HOLD_MS, SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [50, 30, 110]

/** Does long work in many writes, which end where it yields, and lets other writers in between them. It blocks its thread. */
export function inShortWrites(db: Db, work: Iterator<unknown>): void {
  for (;;) {
    let heldMs = 0
    const isDone = writeInPassing(db, () => {
      for (const start = performance.now(); heldMs < HOLD_MS; heldMs = performance.now() - start)
        if (work.next().done) return true
      return false
    })
    if (isDone) return
    const pauseMs = Math.min(Math.max(heldMs / 2, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs)
  }
}

const statements = new WeakMap<Db, Map<string, Database.Statement>>()

/** For a query that is made once for each attempt, where compiling it would take longer than running it. */
export function reused<Row, Args extends unknown[] = [string]>(db: Db, sql: string): Database.Statement<Args, Row> {
  const own = statements.get(db) ?? new Map<string, Database.Statement>()
  if (!own.has(sql)) statements.set(db, own.set(sql, db.prepare(sql)))
  return own.get(sql) as Database.Statement<Args, Row>
}

/** The same for a write. Returns the number of rows that it changed. */
export function perform(db: Db, sql: string, ...values: unknown[]): number {
  return reused<never, unknown[]>(db, sql).run(...values).changes
}

/** An upgrade that was killed leaves part of a copy, which may be as large as the database. */
function removeAbandonedCopies(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, pid] = /\.db\.(\d+)~(-journal)?$/.exec(name) ?? []
    if (pid && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true })
  }
}

function backUp(db: Db, version: number): void {
  const path = join(dirname(db.name), 'backups', `skillwalk-format-${version}-${stamp()}.db`)
  const partial = `${path}.${process.pid}~`
  try {
    mkdirSync(dirname(path), { recursive: true })
    removeAbandonedCopies(dirname(path))
    db.prepare('VACUUM INTO ?').run(partial)
    renameSync(partial, path)
  } catch (error) {
    if (existsSync(partial)) rmSync(partial)
    if (isDamage(error)) throw error
    throw refusal('database.no-backup', { cause: messageOf(error), folder: dirname(path) })
  }
}

export function migrate(db: Db, migrations: readonly Migration[] = MIGRATIONS): void {
  const applied = (): number => db.pragma('user_version', { simple: true }) as number
  if (applied() > migrations.length) {
    throw refusal('database.newer', { path: db.name })
  }
  if (applied() === migrations.length) return
  if (applied() > 0) backUp(db, applied())
  write(db, () => {
    // Read again under the lock: another process may just have migrated.
    for (const step of migrations.slice(applied())) {
      if (typeof step === 'string') db.exec(step)
      else step(db)
    }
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

function configure(db: Db): Db {
  // It takes effect only in a new file, and lets a deletion give its space back.
  if (db.pragma('page_count', { simple: true }) === 0) db.pragma('auto_vacuum = INCREMENTAL')
  useWal(db)
  db.pragma('foreign_keys = ON')
  // Or a deleted reply, and a key in it, would stay readable in a page that other rows still use.
  db.pragma('secure_delete = FAST')
  // The default of 16 MB only fills with transcripts that are written once.
  db.pragma('cache_size = -2000')
  // A saved review has to outlive a power cut too.
  db.pragma('synchronous = FULL')
  return db
}

/** One more connection to a database that this process has open. */
export function joinDatabase(dataFolder: string): Db {
  return configure(new Database(join(dataFolder, DATABASE_FILE), { timeout: BUSY_MS, fileMustExist: true }))
}

export function openDatabase(dataFolder: string): Db {
  const path = join(dataFolder, DATABASE_FILE)
  let db: Db | undefined
  try {
    mkdirSync(dataFolder, { recursive: true, mode: 0o700 })
    db = new Database(path, { timeout: BUSY_MS })
    migrate(configure(db))
    if (!isSuspect(dataFolder)) return db
    // Not translated: caught below, where only its code is read.
    if (db.pragma('integrity_check(1)', { simple: true }) !== 'ok')
      throw new Database.SqliteError('The check failed', 'SQLITE_CORRUPT')
    clearSuspicion(dataFolder)
    return db
  } catch (error) {
    db?.close()
    if (error instanceof Refusal) throw error
    if (isDamage(error)) throw setAside(dataFolder)
    throw refusal('database.not-opened', { path, cause: problemOf(error).message })
  }
}

export function now(): string {
  return new Date().toISOString()
}
