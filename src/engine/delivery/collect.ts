import { constants } from 'node:fs'
import { lstat, open, readdir, realpath, type FileHandle } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { SCREENSHOT, type Deliverable } from '../../domain/model/deliverables'
import { LIMITS } from '../../domain/model/limits'
import { hashOf } from '../files/hash'
import { isInside } from '../paths'
import type { Staged } from '../attempts/staging'
import { NEVER_ENTERED } from '../skills/files'

export interface Collected extends Deliverable {
  readonly content: Buffer | null
  /** The hash of what it was before the agent changed it. */
  readonly seed: string | null
}

const PACKAGES = ['node_modules', '.venv', 'venv']

/** Null for anything but a plain file that really lies in the workspace. The caller closes it. */
export async function openInside(workspace: string, path: string): Promise<FileHandle | null> {
  const real = await realpath(join(workspace, path)).catch(() => null)
  if (!real || !isInside(real, workspace)) return null
  // The agent may still be at work, and could have put a link or a pipe in its place.
  const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(() => null)
  if ((await file?.stat())?.isFile()) return file
  await file?.close()
  return null
}

/** Null for one that is too large, too. */
export async function readInside(workspace: string, path: string): Promise<Buffer | null> {
  const file = await openInside(workspace, path)
  try {
    return file && (await file.stat()).size <= LIMITS.producedFileBytes ? await file.readFile() : null
  } catch {
    return null
  } finally {
    await file?.close()
  }
}

/** What the agent created, changed or deleted, nearest to the root first. Links are never followed. */
export async function collectDeliverables({ workspace, seeded, lent, stagedAt }: Staged): Promise<Collected[]> {
  const files: Collected[] = []
  const unseen = new Set(seeded.keys())
  const folders = ['']
  const room = { files: LIMITS.producedFiles as number, bytes: LIMITS.producedBytes }
  let more = 0
  const named = (path: string, kind: Deliverable['kind'], bytes = 0): Collected => ({
    path,
    kind,
    bytes,
    hash: null,
    content: null,
    seed: seeded.get(path) ?? null,
  })

  async function take(path: string): Promise<void> {
    const stats = await lstat(join(workspace, path)).catch(() => null)
    const seed = seeded.get(path)
    if (!stats || (seed && stats.ctimeMs <= stagedAt) || path === SCREENSHOT) return
    if (lent.some((file) => file.path === join(workspace, path))) return
    const content = seed || (room.files > 0 && stats.size <= room.bytes) ? await readInside(workspace, path) : null
    const hash = content && hashOf(content)
    if (hash === seed) return
    const isKeys = lent.some((file) => file.content.length > 0 && content?.equals(file.content))
    const isKept = content !== null && !isKeys && room.files > 0 && content.length <= room.bytes
    if (isKept) Object.assign(room, { files: room.files - 1, bytes: room.bytes - content.length })
    files.push({ ...named(path, seed ? 'changed' : 'created', stats.size), ...(isKept && { hash, content }) })
  }

  /** A link or a folder of packages that the set-up command made. */
  async function isAsMade(path: string): Promise<boolean> {
    const stats = await lstat(join(workspace, path)).catch(() => null)
    return stats !== null && (stats.isDirectory() || stats.ctimeMs <= stagedAt)
  }

  if ((await realpath(workspace).catch(() => null)) !== workspace) return [named('.', 'link')]
  for (const folder of folders) {
    const entries = await readdir(join(workspace, folder), { withFileTypes: true }).catch(() => [])
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = posix.join(folder, entry.name)
      const wasSeeded = unseen.delete(path)
      if (more >= LIMITS.countedFiles || folders.length >= LIMITS.countedFiles)
        return [...files, named('…', 'more', LIMITS.countedFiles)]
      if (entry.isDirectory() && !NEVER_ENTERED.has(entry.name)) folders.push(path)
      else if (files.length >= LIMITS.listedFiles && !wasSeeded) more += 1
      else if (entry.isFile()) await take(path)
      else if (wasSeeded && (await isAsMade(path))) continue
      else if (entry.isSymbolicLink()) files.push(named(path, 'link'))
      // The skill's own were copied in with it.
      else if (PACKAGES.includes(entry.name) && !folder.startsWith('.')) files.push(named(path, 'packages'))
    }
  }
  return [
    ...files,
    ...[...unseen].slice(0, LIMITS.listedFiles).map((path) => named(path, 'deleted')),
    ...(more > 0 ? [named('…', 'more', more)] : []),
  ]
}
