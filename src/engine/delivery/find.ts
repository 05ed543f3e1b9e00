import type { Dirent, Stats } from 'node:fs'
import { lstat, readdir, realpath, stat } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { matchesGlob } from '../../domain/judge/expectations/delivery'
import { LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import { PROFILES } from '../agents/profiles'
import type { Staged } from '../attempts/staging'
import { hashOf } from '../files/hash'
import { isInside, pathFrom } from '../paths'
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

const HISTORY = /^\.(git|hg|svn)$/
const isAuthored = (name: string): boolean => !NEVER_ENTERED.has(name) && !INSTALLED.test(name)
const namesSome = (glob: string): boolean => isPattern(glob) && !glob.split('/').every(isPattern)
const normalised = (written: string): string => posix.normalize(written.replaceAll('\\', '/'))

/** Whether the agent made or changed it. */
export async function isMade(path: string, { workspace, folder, seeded, stagedAt }: Staged): Promise<boolean> {
  const seed = seeded.get(path)
  // What is lent to a skill, such as its packages, has no hash.
  if (!seed && !isInside(join(workspace, path), dirname(folder))) return true
  if ((await lstat(join(workspace, path))).ctimeMs <= stagedAt) return false
  const content = seed ? await readInside(workspace, path) : null
  return !content || hashOf(content) !== seed
}

interface Scope {
  mayEnter(name: string): boolean
  /** Whether something that matches is to be found. */
  counts(path: string, isFolder: boolean): boolean | Promise<boolean>
}

async function walk(glob: string, { workspace }: Staged, scope: Scope): Promise<Search> {
  if ((await realpath(workspace).catch(() => null)) !== workspace)
    return { found: [], gap: phrase('delivered.no-workspace') }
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
    const isEntered = isOnWay && (segments.includes(entry.name) || scope.mayEnter(entry.name))
    if (entry.isDirectory() && isEntered) folders.push([...above, entry.name])
    const isMatch = matchesGlob(glob, path)
    const isFollowed = !entry.isDirectory() && isEntered && step !== undefined && !isPattern(step)
    if (!isMatch && !isFollowed) return
    const stats = entry.isSymbolicLink() ? await stat(full).catch(() => null) : await stat(full)
    if (isFollowed && stats?.isDirectory()) {
      if (isInside(await realpath(full), workspace)) folders.push([...above, entry.name])
      else gap ??= phrase('delivered.leads-out', { path })
    }
    if (isMatch && (await scope.counts(path, entry.isDirectory()))) found.push({ path, stats })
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
  const glob = normalised(written)
  const counts: Scope['counts'] = (path, isFolder) =>
    !isFolder && ((!isPattern(glob) && staged.fixtures.includes(path)) || isMade(path, staged))
  const search = await walk(glob, staged, { counts, mayEnter: isAuthored })
  // `**/pre-commit` may mean a file in `.git`, but `**/*.py` means none in `.venv`.
  return search.found.length === 0 && namesSome(glob)
    ? walk(glob, staged, { counts, mayEnter: (name) => !INSTALLED.test(name) })
    : search
}

const RULE_FILES = PROFILES.map(({ ruleFile }) => ruleFile)

/** Copilot CLI's rule is in `.github`, which on another agent would not be there. */
async function holdsOnlyRule(folder: string, { workspace, seeded }: Staged): Promise<boolean> {
  const rule = RULE_FILES.find((path) => posix.dirname(path) === folder && seeded.has(path))
  if (!rule) return false
  const names = await readdir(join(workspace, folder))
  return names.every((name) => name === posix.basename(rule))
}

/** Of the agent's own folder and instructions, a pattern means only what the agent did to a skill. */
function ofProject(glob: string, staged: Staged): Scope['counts'] {
  const skills = pathFrom(staged.workspace, dirname(staged.folder))
  const topOf = (path: string): string | undefined => path.split('/')[0]
  return async (path, isFolder) => {
    if (isFolder && (await holdsOnlyRule(path, staged))) return false
    if (!isFolder && path !== glob && RULE_FILES.includes(path)) return isMade(path, staged)
    if (topOf(glob) === topOf(path)) return true
    if (topOf(path) === topOf(skills)) return !isFolder && path.startsWith(`${skills}/`) && isMade(path, staged)
    return !isFolder || !HISTORY.test(posix.basename(path)) || namesSome(glob) || !isPattern(glob)
  }
}

/** Every file, link and folder that a path or a glob names, whoever made it, and among packages and caches too. */
export async function findAnything(written: string, staged: Staged): Promise<Search> {
  const glob = normalised(written).replace(/\/$/, '')
  const mayEnter = (name: string): boolean => namesSome(glob) || !HISTORY.test(name)
  const { found, gap } = await walk(glob === '.' ? '*' : glob, staged, { counts: ofProject(glob, staged), mayEnter })
  return { found: written.endsWith('/') ? found.filter(({ stats }) => stats?.isDirectory()) : found, gap }
}

/** The files and links that a path or a glob names, and those in the folders that it names, whoever made them. */
export async function findContents(written: string, staged: Staged): Promise<Search> {
  const glob = normalised(written).replace(/\/$/, '')
  const counts = ofProject(glob, staged)
  const scope: Scope = { counts: (path, isFolder) => !isFolder && counts(path, isFolder), mayEnter: isAuthored }
  const searches = [await walk(glob, staged, scope), await walk(posix.join(glob, '**'), staged, scope)]
  return { found: searches.flatMap(({ found }) => found), gap: searches.find(({ gap }) => gap)?.gap ?? null }
}
