import type { Revision } from '../../domain/model/skill'
import type { Snapshot, SnapshotFile } from '../skills/revision'
import { reused, write, type Db } from './database'

export function saveBlob(db: Db, hash: string, content: Buffer): void {
  db.prepare('INSERT OR IGNORE INTO blobs VALUES (?, ?)').run(hash, content)
}

export function loadBlob(db: Db, hash: string): Buffer | undefined {
  return db.prepare<[string], Buffer>('SELECT content FROM blobs WHERE hash = ?').pluck().get(hash)
}

/** Always in place of what is there: an imported record may have put other files under this id, and these get run. */
export function saveRevision(db: Db, { revision, files }: Snapshot): void {
  write(db, () => {
    db.prepare(
      `INSERT INTO revisions VALUES (:id, :version, :triggering, :instructions, :files)
       ON CONFLICT DO UPDATE SET version = :version, triggering = :triggering, instructions = :instructions, files = :files`,
    ).run(revision)
    db.prepare('DELETE FROM revision_files WHERE revision_id = ?').run(revision.id)
    const insert = db.prepare('INSERT INTO revision_files VALUES (?, ?, ?, ?)')
    for (const { path, executable, hash, content } of files) {
      saveBlob(db, hash, content)
      insert.run(revision.id, path, Number(executable), hash)
    }
  })
}

export function loadRevision(db: Db, id: string): Revision {
  return reused(db, 'SELECT * FROM revisions WHERE id = ?').get(id) as Revision
}

export function loadRevisionFiles(db: Db, id: string): SnapshotFile[] {
  return db
    .prepare<[string], Omit<SnapshotFile, 'executable'> & { executable: number }>(
      'SELECT path, executable, hash, content FROM revision_files JOIN blobs USING (hash) WHERE revision_id = ?',
    )
    .all(id)
    .map((row) => ({ ...row, executable: row.executable === 1 }))
}

export function loadRevisionFile(db: Db, id: string, path: string): Buffer | undefined {
  return db
    .prepare<[string, string], Buffer>(
      'SELECT content FROM revision_files JOIN blobs USING (hash) WHERE revision_id = ? AND path = ?',
    )
    .pluck()
    .get(id, path)
}
