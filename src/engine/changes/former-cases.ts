import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { readCases } from '../cases'
import { ancestorsOf } from '../paths'
import { SKILL_FILE } from '../skills/discovery'
import { readSettings } from '../skills/settings'
import { skillNameAt } from '../skills/source'

const PLUGIN_FOLDERS = ['.claude-plugin', '.codex-plugin']

/**
 * The skills that had cases in these shared files, which are given as they were. Nothing on disk says so any more once
 * a file is deleted, or the skill is taken out of it. So they are read in an empty copy of the repository's folders.
 */
export function formerOwners(
  repository: string,
  folders: readonly string[],
  files: ReadonlyMap<string, Buffer>,
): string[] {
  const copy = realpathSync.native(mkdtempSync(join(tmpdir(), 'skillwalk-changed-')))
  const inCopy = (path: string): string => join(copy, relative(repository, path))
  const put = (path: string, content: Buffer | string): void => {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
  }
  try {
    for (const folder of folders) put(join(inCopy(folder), SKILL_FILE), '')
    for (const above of new Set(folders.flatMap((folder) => ancestorsOf(folder, repository))))
      for (const name of PLUGIN_FOLDERS) if (existsSync(join(above, name))) mkdirSync(join(inCopy(above), name))
    for (const [path, content] of files) put(join(copy, path), content)
    return folders.filter(
      (folder) =>
        readCases(inCopy(folder), skillNameAt(folder), copy, readSettings(folder, repository)).files.length > 0,
    )
  } finally {
    rmSync(copy, { recursive: true, force: true })
  }
}
