import { existsSync, realpathSync } from 'node:fs'
import { basename, join } from 'node:path'
import { refusal } from '../../messages/problem'
import { formatOf } from '../cases/formats'
import { readingOnce } from '../files/read-once'
import { ancestorsOf, isInside } from '../paths'
import type { Environment } from '../process/environment'
import { readSkillContent } from '../skills/content'
import { SKILL_FILE } from '../skills/discovery'
import { isExport } from '../skills/exports'
import { repositoryOf } from '../skills/files'
import { dependenciesOf, faultsIn } from './dependencies'
import { formerOwners } from './former-cases'
import { Git } from './git'

/** Git and macOS may spell one accented name in two ways. */
const spelt = (path: string): string => path.normalize('NFC')

/** Whether a path is one of these, lies in one, or holds one. It costs the same however many they are. */
function overlapping(paths: readonly string[]): (path: string) => boolean {
  const own = new Set(paths.map(spelt))
  const holders = new Set([...own].flatMap((path) => ancestorsOf(path)))
  return (path) => holders.has(spelt(path)) || ancestorsOf(spelt(path)).some((above) => own.has(above))
}

/**
 * The skills among `folders` that differ from where `ref` branched off, committed or not.
 * One that git cannot speak for is kept: leaving it out would pass it unseen.
 */
export async function changedSkills(
  root: string,
  folders: readonly string[],
  ref: string,
  env: Environment,
): Promise<string[]> {
  const repository = repositoryOf(root)
  if (!repository) throw refusal('changed.no-repository', { path: root })
  const git = new Git(repository, env)
  const base = await git.mergeBase(ref)
  const { added, edited, deleted, ignored } = await git.differenceFrom(base)
  const at = (path: string): string => join(repository, path)
  const inside = folders.filter((folder) => isInside(folder, repository))
  const own = new Set(inside.map(spelt))
  const isShared = (path: string): boolean => !ancestorsOf(spelt(at(path))).some((above) => own.has(above))

  // A record that was exported into a skill is no change to it.
  const changed = [...added.filter((path) => !isExport(at(path))), ...edited, ...deleted].map(at)
  // A new link brings in what it leads to.
  const linked = changed.flatMap((path) => (existsSync(path) ? realpathSync.native(path) : []))
  const isChanged = overlapping([...changed, ...linked])
  const isIgnored = overlapping(ignored.map(at))
  const gone = deleted.filter(isShared).flatMap((path) => ancestorsOf(at(path)).filter((each) => !existsSync(each)))
  const goneNames = [...new Set(gone.map((path) => basename(path)))]
  const former = [...edited, ...deleted].filter((path) => isShared(path) && formatOf(path))
  const contents = former.length > 0 ? await git.contentsAt(base, former) : null

  function dependsOnChange(folder: string): boolean {
    try {
      const skill = readSkillContent(folder)
      const faults = faultsIn(skill)
      return dependenciesOf(skill).some(isChanged) || goneNames.some((name) => faults.includes(name))
    } catch {
      // What it rests on is unknown.
      return true
    }
  }
  return readingOnce(() => {
    const owners = new Set(contents && formerOwners(repository, inside, contents))
    const isTouched = (folder: string): boolean =>
      !own.has(spelt(folder)) ||
      isIgnored(join(folder, SKILL_FILE)) ||
      isChanged(folder) ||
      owners.has(folder) ||
      (changed.length > 0 && dependsOnChange(folder))
    return Promise.resolve(folders.filter(isTouched))
  })
}
