import { chmod, lstat, readdir, readFile, readlink, rm } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { refusal } from '../../messages/problem'
import { hashOf } from '../files/hash'
import { NEVER_ENTERED } from '../skills/files'
import { spellingsOf } from './anchors'
import { isForAgents } from './reserved'

/** What a workspace holds once it is made. */
export interface Survey {
  /** Where it was made. */
  readonly origin: string
  readonly bytes: number
  /** The hash of each file that could be taken for an output file, by path. A link or a folder of packages has none. */
  readonly files: readonly (readonly [string, string])[]
  /** The text files and links that spell out `origin`, as those of a virtual environment do. */
  readonly anchored: readonly string[]
}

/** Throws a Refusal for one that is too large, or that would change the agent settings. Links are never followed. */
export async function surveyOf(origin: string): Promise<Survey> {
  const [files, anchored] = [[] as [string, string][], [] as string[]]
  const folders = [{ folder: '', isListed: true }]
  let [bytes, count] = [0, 0]
  for (const { folder, isListed } of folders) {
    for (const name of await readdir(join(origin, folder))) {
      const path = posix.join(folder, name)
      const full = join(origin, path)
      const stats = await lstat(full)
      if (isForAgents(path)) throw refusal('workspaces.made-reserved', { path })
      if ((bytes += stats.size) > LIMITS.workspaceBytes || ++count > LIMITS.countedFiles) {
        throw refusal('workspaces.made-too-large', {
          limit: inMegabytes(LIMITS.workspaceBytes),
          count: LIMITS.countedFiles,
        })
      }
      if (stats.isDirectory()) {
        // A folder that is read-only could not be removed.
        await chmod(full, stats.mode | 0o700)
        folders.push({ folder: path, isListed: isListed && !NEVER_ENTERED.has(name) })
        if (isListed && NEVER_ENTERED.has(name)) files.push([path, ''])
      } else if (stats.isSymbolicLink()) {
        if ((await readlink(full)).startsWith(origin)) anchored.push(path)
        if (isListed) files.push([path, ''])
      } else if (!stats.isFile()) await rm(full)
      else if (isListed || stats.size <= LIMITS.textFileBytes) {
        const content = await readFile(full)
        if (isListed) files.push([path, hashOf(content)])
        if (spellingsOf(origin).some((each) => content.includes(each)) && !content.includes(0)) anchored.push(path)
      }
    }
  }
  return { origin, bytes, files, anchored }
}
