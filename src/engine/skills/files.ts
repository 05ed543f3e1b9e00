import { existsSync } from 'node:fs'
import { readdir, realpath, stat } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { LIMITS } from '../../domain/limits'
import { Refusal } from '../../domain/problem'
import { counted } from '../../domain/words'
import { ancestorsOf, isInside } from '../paths'
import { unreadable } from '../text'

/** Version control, installed packages and caches. */
export const NEVER_ENTERED = new Set([
  ...['.git', '.hg', '.svn', 'node_modules', '.venv', 'venv'],
  ...['__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.cache', '__MACOSX'],
])

export interface SkillFile {
  /** From the skill's root, with forward slashes. */
  readonly path: string
  readonly realPath: string
  readonly bytes: number
  readonly executable: boolean
}

export interface SkillFiles {
  readonly files: readonly SkillFile[]
  readonly folders: readonly string[]
  /** Links that lead out of the skill's repository. They are not followed. */
  readonly outsideLinks: readonly string[]
}

export async function listSkillFiles(root: string): Promise<SkillFiles> {
  const repository = ancestorsOf(root).find((folder) => existsSync(join(folder, '.git'))) ?? root
  const files: SkillFile[] = []
  const folders: string[] = []
  const outsideLinks: string[] = []

  async function enter(folder: string, trail: readonly string[]): Promise<void> {
    if (trail.length > LIMITS.folderDepth) {
      throw new Refusal(
        `${folder} is more than ${LIMITS.folderDepth} folders deep.`,
        'Move it up, or out of the skill.',
      )
    }
    const names = await readdir(join(root, folder)).catch((error: unknown) => {
      throw unreadable(folder || root, error)
    })
    for (const name of names.sort()) {
      if (files.length + folders.length > LIMITS.skillFiles) {
        const message = `The skill has more than ${counted(LIMITS.skillFiles, 'file')} and folders.`
        throw new Refusal(message, 'Move data and build output out of the skill folder.')
      }
      const path = posix.join(folder, name)
      // A dangling link, or a file that an editor has just replaced.
      const realPath = await realpath(join(root, path)).catch(() => null)
      const stats = realPath && (await stat(realPath).catch(() => null))
      if (!realPath || !stats) continue
      if (!isInside(realPath, repository)) outsideLinks.push(path)
      else if (stats.isFile()) files.push({ path, realPath, bytes: stats.size, executable: (stats.mode & 0o100) > 0 })
      else if (stats.isDirectory() && !trail.some((above) => isInside(above, realPath))) {
        folders.push(path)
        if (!NEVER_ENTERED.has(name)) await enter(path, [...trail, realPath])
      }
    }
  }

  await enter('', [root])
  return { files, folders, outsideLinks }
}
