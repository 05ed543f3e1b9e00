import { lstat, readdir, readFile } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { LIMITS } from '../../domain/limits'
import { hashOf } from '../hash'
import { NEVER_ENTERED } from '../skills/files'
import type { CollectedFile } from '../store/output'
import type { Staged } from './staging'

/** What the agent left in its workspace, beside what it was given. Links are never followed. */
export async function collectProducedFiles({ workspace, given, seeded }: Staged): Promise<CollectedFile[]> {
  const files: CollectedFile[] = []
  const folders = ['']
  for (const folder of folders) {
    // The agent may still be at work, so anything may vanish between two calls.
    for (const entry of await readdir(join(workspace, folder), { withFileTypes: true }).catch(() => [])) {
      if (files.length + folders.length > LIMITS.skillFiles) return files
      const path = posix.join(folder, entry.name)
      const absolute = join(workspace, path)
      if (given.includes(absolute)) continue
      if (entry.isDirectory() && !NEVER_ENTERED.has(entry.name)) folders.push(path)
      const stats = entry.isFile() && (await lstat(absolute).catch(() => null))
      if (!stats) continue
      const seed = stats.size <= LIMITS.fixtureBytes && seeded?.get(path)
      if (seed && seed === (await readFile(absolute).then(hashOf, () => null))) continue
      const isKept = files.length < LIMITS.producedFiles && stats.size <= LIMITS.producedFileBytes
      files.push({ path, bytes: stats.size, content: isKept ? await readFile(absolute).catch(() => null) : null })
    }
  }
  return files
}
