import type { Frame } from '../../domain/frame'
import type { ProducedFile } from '../../domain/run'
import { hashOf } from '../hash'
import { write, type Db } from './database'
import { saveBlob } from './revisions'

export interface CollectedFile {
  readonly path: string
  readonly bytes: number
  readonly content: Buffer | null
}

export function addOutput(db: Db, attemptId: string, frames: readonly Frame[], raw: string): void {
  const insert = db.prepare('INSERT INTO attempt_output (attempt_id, channel, cols, rows, data) VALUES (?, ?, ?, ?, ?)')
  write(db, () => {
    for (const { cols, rows, data } of frames) insert.run(attemptId, 'terminal', cols, rows, data)
    if (raw) insert.run(attemptId, 'raw', null, null, raw)
  })
}

export function loadRecording(db: Db, attemptId: string): Frame[] {
  return db
    .prepare<[string], Omit<Frame, 'seq'>>(
      `SELECT cols, rows, data FROM attempt_output WHERE attempt_id = ? AND channel = 'terminal' ORDER BY id`,
    )
    .all(attemptId)
    .map((frame, seq) => ({ ...frame, seq }))
}

export function saveProducedFiles(db: Db, attemptId: string, files: readonly CollectedFile[]): void {
  write(db, () => {
    db.prepare('DELETE FROM attempt_files WHERE attempt_id = ?').run(attemptId)
    for (const { path, bytes, content } of files) {
      const hash = content && hashOf(content)
      if (hash) saveBlob(db, hash, content)
      db.prepare('INSERT INTO attempt_files VALUES (?, ?, ?, ?)').run(attemptId, path, bytes, hash)
    }
  })
}

export function listProducedFiles(db: Db, attemptId: string): ProducedFile[] {
  return db
    .prepare<[string], { path: string; bytes: number; hash: string | null }>(
      'SELECT path, bytes, hash FROM attempt_files WHERE attempt_id = ? ORDER BY path',
    )
    .all(attemptId)
    .map(({ path, bytes, hash }) => ({ path, bytes, kept: hash !== null }))
}

export function loadProducedFile(db: Db, attemptId: string, path: string): Buffer | undefined {
  return db
    .prepare<[string, string], Buffer>(
      'SELECT content FROM attempt_files JOIN blobs USING (hash) WHERE attempt_id = ? AND path = ?',
    )
    .pluck()
    .get(attemptId, path)
}
