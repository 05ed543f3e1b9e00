import type { Deliverable } from '../../domain/model/deliverables'
import type { Frame } from '../../domain/model/frame'
import type { Collected } from '../delivery/collect'
import { perform, reused, write, type Db } from './database'
import { saveBlob } from './revisions'

export function addOutput(db: Db, attemptId: string, frames: readonly Omit<Frame, 'seq'>[], raw: string): void {
  const sql = 'INSERT INTO attempt_output (attempt_id, channel, cols, rows, data) VALUES (?, ?, ?, ?, ?)'
  write(db, () => {
    for (const { cols, rows, data } of frames) perform(db, sql, attemptId, 'terminal', cols, rows, data)
    if (raw) perform(db, sql, attemptId, 'raw', null, null, raw)
  })
}

export function loadRecording(db: Db, attemptId: string): Frame[] {
  const sql = `SELECT cols, rows, data FROM attempt_output WHERE attempt_id = ? AND channel = 'terminal' ORDER BY id`
  return reused<Omit<Frame, 'seq'>>(db, sql)
    .all(attemptId)
    .map((frame, seq) => ({ ...frame, seq }))
}

export function loadRawOutput(db: Db, attemptId: string): string {
  const sql = `SELECT data FROM attempt_output WHERE attempt_id = ? AND channel = 'raw' ORDER BY id`
  return db.prepare<[string], string>(sql).pluck().all(attemptId).join('')
}

export function addDeliverables(db: Db, attemptId: string, files: readonly Collected[]): void {
  const insert = db.prepare('INSERT OR REPLACE INTO attempt_files VALUES (?, ?, ?, ?, ?, ?)')
  write(db, () => {
    for (const { path, kind, bytes, hash, content, seed } of files) {
      if (hash && content) saveBlob(db, hash, content)
      insert.run(attemptId, path, kind, bytes, hash, seed)
    }
  })
}

/** In place of what an earlier turn left. */
export function setDeliverables(db: Db, attemptId: string, files: readonly Collected[]): void {
  write(db, () => {
    db.prepare(`DELETE FROM attempt_files WHERE attempt_id = ? AND kind != 'screenshot'`).run(attemptId)
    addDeliverables(db, attemptId, files)
  })
}

export function listDeliverables(db: Db, attemptId: string): Deliverable[] {
  return db
    .prepare<[string], Deliverable>(
      'SELECT path, kind, bytes, hash FROM attempt_files WHERE attempt_id = ? ORDER BY path',
    )
    .all(attemptId)
}

export function loadDeliverable(db: Db, attemptId: string, path: string): Pick<Collected, 'hash' | 'seed'> | undefined {
  return db
    .prepare<[string, string], Pick<Collected, 'hash' | 'seed'>>(
      'SELECT hash, seed FROM attempt_files WHERE attempt_id = ? AND path = ?',
    )
    .get(attemptId, path)
}
