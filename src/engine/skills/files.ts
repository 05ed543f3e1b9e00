import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, sep } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { refusal, Refusal } from '../../messages/problem'
import { once } from '../files/read-once'
import { reading } from '../files/text'
import { ancestorsOf, isInside } from '../paths'

const UNENTERED = {
  history: ['.git', '.hg', '.svn'],
  packages: ['node_modules', '.venv', 'venv'],
  litter: ['__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.cache', '__MACOSX'],
}
type Holds = keyof typeof UNENTERED
const HOLDS = new Map(
  Object.entries(UNENTERED).flatMap(([holds, names]) => names.map((name) => [name, holds as Holds])),
)

/** Version control, installed packages and caches. */
export const NEVER_ENTERED = new Set(HOLDS.keys())

/** What a folder of a skill holds, if that is nothing that its author wrote. */
export function unenteredAt(path: string): Holds | undefined {
  const name = basename(path)
  if (name === '.venv' || !/^\.?v?env([\d._-]|$)/.test(name)) return HOLDS.get(name)
  // As likely a script, or pages on the subject.
  const marks = ['pyvenv.cfg', 'conda-meta', ...(name === 'venv' ? ['bin', 'lib', 'Scripts'] : [])]
  return marks.some((mark) => existsSync(join(path, mark))) ? 'packages' : undefined
}

export interface SkillFile {
  /** From the skill's root, with forward slashes. */
  readonly path: string
  readonly realPath: string
  /** It is a link, or lies in a linked folder. */
  readonly isLink: boolean
  readonly bytes: number
  readonly modifiedAt: number
  readonly executable: boolean
}

export interface SkillFiles {
  /** The root of its git repository, if it is in one. */
  readonly repository: string | null
  readonly files: readonly SkillFile[]
  readonly folders: readonly string[]
  /** Those of the folders whose files are not listed. */
  readonly unentered: readonly { readonly path: string; readonly holds: Holds }[]
  /** Links that are not followed: out of the repository, round in a loop, or to nothing. */
  readonly badLinks: readonly { readonly path: string; readonly fault: 'outside' | 'loop' | 'dangling' }[]
}

function targetOf(link: string): string | null {
  try {
    return realpathSync.native(link)
  } catch {
    return null
  }
}

export function noFolder(path: string): Refusal {
  return refusal('skill-folder.missing', { path })
}

/** Agents' sandboxes leave a .git in the temporary folder, which would bring all that lies there within a skill's reach. */
export function repositoryOf(root: string): string | null {
  const found = ancestorsOf(root).find((folder) => once(`git ${folder}`, () => existsSync(join(folder, '.git'))))
  return found && found !== '/tmp' && found !== tmpdir() ? found : null
}

/** Synchronous, which for a library's many small files is several times faster. */
export function listSkillFiles(root: string, repository = repositoryOf(root)): SkillFiles {
  if (!existsSync(root)) throw noFolder(root)
  const files: SkillFile[] = []
  const folders: string[] = []
  const unentered: SkillFiles['unentered'][number][] = []
  const badLinks: SkillFiles['badLinks'][number][] = []

  function enter(prefix: string, real: string, trail: readonly string[]): void {
    if (trail.length > LIMITS.folderDepth) {
      throw refusal('skill-folder.too-deep', { path: prefix, limit: LIMITS.folderDepth })
    }
    for (const entry of reading(prefix || root, () => readdirSync(real, { withFileTypes: true })).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    )) {
      if (files.length + folders.length > LIMITS.skillFiles) {
        throw refusal('skill-folder.too-many-files', { limit: LIMITS.skillFiles })
      }
      const path = prefix + entry.name
      const here = real + sep + entry.name
      const holds = unenteredAt(here)
      if (holds) {
        folders.push(path)
        unentered.push({ path, holds })
        continue
      }
      const realPath = entry.isSymbolicLink() ? targetOf(here) : here
      const isLinked = realPath !== here
      if (!realPath) badLinks.push({ path, fault: 'dangling' })
      else if (isLinked && !isInside(realPath, repository ?? root)) badLinks.push({ path, fault: 'outside' })
      else if (isLinked && trail.some((above) => isInside(above, realPath))) badLinks.push({ path, fault: 'loop' })
      else {
        // An editor may have just replaced the file.
        const stats = reading(path, () => statSync(realPath, { throwIfNoEntry: false }))
        if (stats?.isFile()) {
          const isLink = realPath !== root + sep + path.replaceAll('/', sep)
          files.push({
            path,
            realPath,
            isLink,
            bytes: stats.size,
            modifiedAt: stats.mtimeMs,
            executable: (stats.mode & 0o100) > 0,
          })
        } else if (stats?.isDirectory()) {
          folders.push(path)
          enter(`${path}/`, realPath, [...trail, realPath])
        }
      }
    }
  }

  enter('', root, [root])
  return { repository, files, folders, unentered, badLinks }
}
