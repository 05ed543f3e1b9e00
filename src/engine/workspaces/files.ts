import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { FixtureFile } from '../../domain/model/case'
import { refusal } from '../../messages/problem'
import { originalFile } from '../attempts/originals'
import type { SnapshotFile } from '../skills/revision'
import type { Db } from '../store/database'
import { loadBlob } from '../store/revisions'

/** From the database, each under its `name`. `folder` is the skill's. */
export function storedFiles(db: Db, folder: string, files: readonly FixtureFile[]): SnapshotFile[] {
  return files.map(({ name, from, hash, executable = false }) => {
    const stored = loadBlob(db, hash)
    if (!stored) throw refusal('case-fixture.not-stored', { name: from })
    return { path: name, hash, executable, content: originalFile(db, join(folder, from), hash, stored) }
  })
}

export async function writeFiles(folder: string, files: readonly SnapshotFile[]): Promise<void> {
  for (const { path, content, executable } of files) {
    const target = join(folder, path)
    await mkdir(dirname(target), { recursive: true })
    // A file that is there would keep its mode.
    await rm(target, { force: true })
    await writeFile(target, content, { mode: executable ? 0o755 : 0o644 })
  }
}
