import { LIMITS } from '../../domain/model/limits'
import type { Revision } from '../../domain/model/skill'
import type { Snapshot, SnapshotFile } from '../skills/revision'
import { perform, reused, write, type Db } from './database'
import { fileToStore } from './masking'

/**
 * A revision's workspace files are stored under this folder, which is in no skill. It stands for each `../` too, since
 * a record may have no such path.
 */
const APART = '.git/'
const pathApart = (path: string): string => APART + path.replace(/^(\.\.\/)+/, (ups) => APART.repeat(ups.length / 3))

function storedOf({ files, workspaceFiles = [] }: Snapshot): SnapshotFile[] {
  return [...files, ...workspaceFiles.map((file) => ({ ...file, path: pathApart(file.path) }))]
}

export function hasBlob(db: Db, hash: string): boolean {
  return reused(db, 'SELECT 1 FROM blobs WHERE hash = ?').get(hash) !== undefined
}

export function saveBlob(db: Db, hash: string, content: Buffer): void {
  perform(db, 'INSERT OR IGNORE INTO blobs VALUES (?, ?)', hash, content)
}

export function loadBlob(db: Db, hash: string): Buffer | undefined {
  return db.prepare<[string], Buffer>('SELECT content FROM blobs WHERE hash = ?').pluck().get(hash)
}

/** A file that is given to agents. With a secret it is masked, and still goes by the hash of what it was. */
export function saveInput(db: Db, hash: string, content: Buffer): void {
  const stored = fileToStore(db, hash, content)
  saveBlob(db, hash, stored)
  if (stored !== content) db.prepare('UPDATE blobs SET content = ? WHERE hash = ?').run(stored, hash)
}

/** Always in place of what is there: an imported record may have put other files under this id, and these get run. */
export function saveRevision(db: Db, snapshot: Snapshot): void {
  const { revision } = snapshot
  write(db, () => {
    db.prepare(
      `INSERT INTO revisions VALUES (:id, :version, :triggering, :instructions, :files)
       ON CONFLICT DO UPDATE SET version = :version, triggering = :triggering, instructions = :instructions, files = :files`,
    ).run(revision)
    db.prepare('DELETE FROM revision_files WHERE revision_id = ?').run(revision.id)
    const insert = db.prepare('INSERT INTO revision_files VALUES (?, ?, ?, ?)')
    for (const { path, executable, hash, content } of storedOf(snapshot)) {
      saveInput(db, hash, content)
      insert.run(revision.id, path, Number(executable), hash)
    }
  })
}

export function isSavedExactly(db: Db, snapshot: Snapshot): boolean {
  const find = reused<1, unknown[]>(
    db,
    'SELECT 1 FROM revision_files WHERE (revision_id, path, executable, hash) = (?, ?, ?, ?)',
  )
  return storedOf(snapshot).every(({ path, executable, hash }) =>
    find.get(snapshot.revision.id, path, Number(executable), hash),
  )
}

export function loadRevision(db: Db, id: string): Revision {
  return reused(db, 'SELECT * FROM revisions WHERE id = ?').get(id) as Revision
}

function loadFiles(db: Db, id: string, glob: string, isMatch: boolean): SnapshotFile[] {
  return db
    .prepare<[string, string, number], Omit<SnapshotFile, 'executable'> & { executable: number }>(
      `SELECT path, executable, hash, content FROM revision_files JOIN blobs USING (hash)
       WHERE revision_id = ? AND (path GLOB ?) = ?`,
    )
    .all(id, glob, Number(isMatch))
    .map((row) => ({ ...row, executable: row.executable === 1 }))
}

/** The skill's own. */
export function loadRevisionFiles(db: Db, id: string): SnapshotFile[] {
  return loadFiles(db, id, `${APART}*`, false)
}

export function loadWorkspaceFiles(db: Db, id: string, glob = '*'): SnapshotFile[] {
  return loadFiles(db, id, APART + glob, true).map((file) => ({
    ...file,
    path: file.path.slice(APART.length).replace(/^(\.git\/)+/, (ups) => ups.replaceAll(APART, '../')),
  }))
}

/** Those files of these revisions that are small enough to be read as text, each once. */
export function loadSmallFiles(db: Db, ids: readonly string[]): Iterable<Omit<SnapshotFile, 'executable'>> {
  return db
    .prepare<[string, number], Omit<SnapshotFile, 'executable'>>(
      `SELECT path, hash, content FROM blobs JOIN (SELECT DISTINCT path, hash FROM revision_files
         WHERE revision_id IN (SELECT value FROM json_each(?))) USING (hash) WHERE length(content) <= ?`,
    )
    .iterate(JSON.stringify(ids), LIMITS.textFileBytes)
}

export function loadRevisionFile(db: Db, id: string, path: string): Buffer | undefined {
  return db
    .prepare<[string, string], Buffer>(
      'SELECT content FROM revision_files JOIN blobs USING (hash) WHERE revision_id = ? AND path = ?',
    )
    .pluck()
    .get(id, path)
}
