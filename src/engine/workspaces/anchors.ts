// Files and links that spell out their workspace's path, as a virtual environment and git's remote do.
import { lstat, readFile, readlink, realpath, rm, symlink, writeFile } from 'node:fs/promises'
import { dirname, join, sep } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { hashOf } from '../files/hash'

/** On Windows, git writes a path with forward slashes. */
export const spellingsOf = (path: string): string[] => [...new Set([path, path.replaceAll(sep, '/')])]

/** Points these paths of a copy at the copy. Resolves to the files' new hashes. An agent may have changed any of them. */
export async function moveAnchors(
  paths: readonly string[],
  origin: string,
  copy: string,
): Promise<Map<string, string>> {
  const hashes = new Map<string, string>()
  const bytesOf = (path: string): string[] => spellingsOf(path).map((each) => Buffer.from(each).toString('latin1'))
  const [from, to] = [bytesOf(origin), bytesOf(copy)]
  for (const path of paths) {
    const full = join(copy, path)
    const stats = await lstat(full).catch(() => null)
    // Never through a link, which may lead out of the copy.
    if (!stats || (await realpath(dirname(full))) !== dirname(full)) continue
    const link = stats.isSymbolicLink() ? await readlink(full) : ''
    if (link.startsWith(origin)) await rm(full).then(() => symlink(copy + link.slice(origin.length), full))
    if (!stats.isFile() || stats.size > LIMITS.testedBytes) continue
    const text = await readFile(full, 'latin1')
    const moved = from.reduce((all, each, index) => all.replaceAll(each, () => to[index] ?? copy), text)
    const content = Buffer.from(moved, 'latin1')
    await rm(full)
    await writeFile(full, content, { mode: stats.mode })
    hashes.set(path, hashOf(content))
  }
  return hashes
}
