import { basename, join } from 'node:path'
import { Git } from '../changes/git'
import { hashOf } from '../files/hash'
import { isInside, pathFrom } from '../paths'
import type { Environment } from '../process/environment'
import { SKILL_FILE } from '../skills/discovery'
import { repositoryOf } from '../skills/files'
import { describe, LISTED_FILES, type Member, type Roster } from './roster'

/** Whether, since `ref` branched off, a skill has left the library, or any of those in `folders` is new or has other front matter. */
export async function hasNewDescription(
  { root, members: all }: Roster,
  folders: readonly string[],
  ref: string,
  env: Environment,
): Promise<boolean> {
  const touched = new Set(folders)
  const members = all.filter(({ folder }) => touched.has(folder))
  // One that cannot be installed may have been before.
  if (members.length < touched.size) return true
  const repository = repositoryOf(root) ?? root
  const git = new Git(repository, env)
  const pathOf = ({ folder }: Member, file: string): string =>
    [pathFrom(repository, folder), file].filter(Boolean).join('/')
  const paths = members.flatMap((member) => LISTED_FILES.map((file) => pathOf(member, file)))
  if (paths.some((path) => path.startsWith('../'))) return true
  const base = await git.mergeBase(ref)
  const { deleted } = await git.differenceFrom(base)
  if (deleted.some((path) => basename(path) === SKILL_FILE && isInside(join(repository, path), root))) return true
  const before = await git.contentsAt(base, paths)
  return members.some((member) => {
    const files = LISTED_FILES.flatMap((path) => {
      const content = before.get(pathOf(member, path))
      return content ? [{ path, content, hash: hashOf(content), executable: false }] : []
    })
    return describe(files, member.folder).triggering !== member.triggering
  })
}
