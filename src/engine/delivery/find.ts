import type { Dirent, Stats } from 'node:fs'
import { lstat, readdir, realpath, stat } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { matchesGlob } from '../../domain/judge/expectations/delivery'
import { LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import type { Staged } from '../attempts/staging'
import { hashOf } from '../files/hash'
import { isInside } from '../paths'
import { NEVER_ENTERED } from '../skills/files'
import { readInside } from './collect'

export interface Found {
  readonly path: string
  /** Of what it leads to, if it is a link. Null if that is not there. */
  readonly stats: Stats | null
}

export interface Search {
  readonly found: readonly Found[]
  /** Why there may be more. */
  readonly gap: Wording | null
}

/** Other people's files, which only a path that names the folder is about. */
const INSTALLED = /^(node_modules|site-packages|__pycache__)$/

export const isPattern = (glob: string): boolean => /[*?]/.test(glob)

/** Whether the agent made or changed it. */
async function isMade(path: string, { workspace, folder, seeded, stagedAt }: Staged): Promise<boolean> {
  const seed = seeded.get(path)
  // What is lent to a skill, such as its packages, has no hash.
  if (!seed && !isInside(join(workspace, path), dirname(folder))) return true
  if ((await lstat(join(workspace, path))).ctimeMs <= stagedAt) return false
  const content = seed ? await readInside(workspace, path) : null
  return !content || hashOf(content) !== seed
}

async function walk(glob: string, staged: Staged, mayEnter: (name: string) => boolean): Promise<Search> {
  const { workspace } = staged
  const segments = glob.split('/')
  const deep = segments.findIndex((segment) => segment.includes('**'))
  /** The folders that the path goes through one by one. A link is followed only if one names it, so none can loop. */
  const leading = segments.slice(0, deep)
  const found: Found[] = []
  const folders: string[][] = [[]]
  let [gap, seen] = [null as Wording | null, 0]

  async function visit(entry: Dirent, above: readonly string[]): Promise<void> {
    const path = posix.join(...above, entry.name)
    const full = join(workspace, path)
    const step = leading[above.length]
    const isOnWay = step === undefined ? deep >= 0 : matchesGlob(step, entry.name)
    const isEntered = isOnWay && (segments.includes(entry.name) || mayEnter(entry.name))
    if (entry.isDirectory()) return void (isEntered && folders.push([...above, entry.name]))
    const isMatch = matchesGlob(glob, path)
    const isFollowed = isEntered && step !== undefined && !isPattern(step)
    if (!isMatch && !isFollowed) return
    const stats = entry.isSymbolicLink() ? await stat(full).catch(() => null) : await stat(full)
    if (isFollowed && stats?.isDirectory()) {
      if (isInside(await realpath(full), workspace)) folders.push([...above, entry.name])
      else gap ??= phrase('delivered.leads-out', { path })
    }
    const isFixture = !isPattern(glob) && staged.fixtures.includes(path)
    if (isMatch && (isFixture || (await isMade(path, staged)))) found.push({ path, stats })
  }

  for (const folder of folders) {
    const unread = (name: string): never[] => (
      (gap ??= phrase('delivered.unread', { path: posix.join(...folder, name) })),
      []
    )
    const entries = await readdir(join(workspace, ...folder), { withFileTypes: true }).catch(() => unread('.'))
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (++seen > LIMITS.countedFiles) return { found, gap: phrase('delivered.too-many') }
      await visit(entry, folder).catch(() => unread(entry.name))
    }
  }
  return { found, gap }
}

/**
 * The files and links that a path or a glob names, of those that the agent made or changed. Only its own path names a
 * fixture. It looks at the workspace itself, since the list of deliverables has limits and leaves folders out.
 */
export async function findFiles(written: string, staged: Staged): Promise<Search> {
  const glob = posix.normalize(written.replaceAll('\\', '/'))
  if ((await realpath(staged.workspace).catch(() => null)) !== staged.workspace)
    return { found: [], gap: phrase('delivered.no-workspace') }
  const search = await walk(glob, staged, (name) => !NEVER_ENTERED.has(name) && !INSTALLED.test(name))
  // `**/pre-commit` may mean a file in `.git`, but `**/*.py` means none in `.venv`.
  const namesSome = isPattern(glob) && !glob.split('/').every(isPattern)
  return search.found.length === 0 && namesSome ? walk(glob, staged, (name) => !INSTALLED.test(name)) : search
}
