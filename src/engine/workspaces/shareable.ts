// Which files from elsewhere in the repository an agent may be given.
import { readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, posix, resolve } from 'node:path'
import type { FixtureFile } from '../../domain/model/case'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { refusal } from '../../messages/problem'
import { hashOf, lfHashOf } from '../files/hash'
import { decode, reading } from '../files/text'
import { ancestorsOf, isInside, pathFrom } from '../paths'
import { hasCases, isLitter, placeOf, withoutBackup } from '../skills/places'
import { isExport } from '../skills/exports'
import { listSkillFiles, NEVER_ENTERED, type SkillFile } from '../skills/files'
import { pluginOf } from '../skills/plugin'
import { privateAmong } from '../skills/private-files'

/** The skill that the files are for. */
export interface Sharer {
  readonly folder: string
  /** Nothing outside it is read. */
  readonly root: string
  readonly repository: string | null
  /** Its case files and checkers, by path from its root. */
  readonly hidden: ReadonlySet<string>
}

/** With no repository, a skill can still share the files of its plugin. */
export function sharingRootOf(folder: string, repository: string | null): string {
  return repository ?? pluginOf(folder, null) ?? folder
}

/** A shared path that begins with `../` starts from the skill's folder, and any other from the root. */
export const isBeside = (written: string): boolean => /^\.\.([/\\]|$)/.test(written)

export function sharedPathOf(written: string, folder: string, root: string): string {
  return resolve(isBeside(written) ? folder : root, written.replaceAll('\\', '/'))
}

function listed(real: string, written: string, { root }: Sharer, isWanted: (path: string) => boolean): SkillFile[] {
  const stats = statSync(real)
  if (stats.isFile()) {
    const executable = (stats.mode & 0o100) > 0
    return [{ path: '', realPath: real, isLink: false, bytes: stats.size, modifiedAt: stats.mtimeMs, executable }]
  }
  if (!stats.isDirectory()) throw refusal('case-path.not-a-file', { path: written })
  const { files, badLinks } = listSkillFiles(real, root)
  const stray = badLinks.find(({ path, fault }) => fault === 'outside' && isWanted(path))
  if (stray) throw refusal('workspaces.outside', { path: posix.join(written, stray.path) })
  return files.filter(({ path }) => isWanted(path))
}

/** The real paths of those that hold keys. A link counts by where it leads. */
function secretsAmong(files: readonly SkillFile[], { root, repository }: Sharer): Set<string> {
  const real = files.map((file) => ({ ...file, path: pathFrom(root, file.realPath) }))
  // The rules of every folder on the way count, whether or not they are among the files.
  const rules = [...new Set(files.flatMap(({ realPath }) => ancestorsOf(dirname(realPath), root)))].map((folder) => {
    const realPath = join(folder, '.gitignore')
    return { path: pathFrom(root, realPath), realPath, isLink: false, bytes: 0, modifiedAt: 0, executable: false }
  })
  const found = privateAmong(root, { repository, files: [...real, ...rules], folders: [], unentered: [], badLinks: [] })
  const unentered = real.filter(({ path }) => path.split('/').some((name) => NEVER_ENTERED.has(name)))
  return new Set([...found, ...unentered].map(({ realPath }) => realPath))
}

/**
 * The files at a path, each named from there. Keys, the skill itself and whatever tests a skill are left out of a
 * folder. A Refusal is thrown for a path that names only those.
 */
export function shareable(
  path: string,
  written: string,
  sharer: Sharer,
  isWanted: (path: string) => boolean = () => true,
): FixtureFile[] {
  const { folder, root, hidden } = sharer
  if (!isInside(path, root)) throw refusal('workspaces.outside', { path: written })
  if (!statSync(path, { throwIfNoEntry: false })) throw refusal('workspaces.not-found', { path: written })
  const real = realpathSync.native(path)
  if (!isInside(real, root)) throw refusal('workspaces.outside', { path: written })
  const all = listed(real, written, sharer, isWanted)
  const skills = new Set(all.flatMap(({ realPath }) => (basename(realPath) === 'SKILL.md' ? [dirname(realPath)] : [])))
  const isOfTests = ({ realPath }: SkillFile): boolean =>
    hidden.has(withoutBackup(pathFrom(folder, realPath))) ||
    /^skillwalk\.ya?ml$/i.test(basename(realPath)) ||
    ancestorsOf(dirname(realPath), root).some((above) => {
      const place = placeOf(pathFrom(above, realPath))
      return skills.has(above) ? place : above === real && place === 'cases'
    })
  const others = all.filter((file) => !isInside(file.realPath, folder) && !isLitter(file.path) && !isOfTests(file))
  if (others.reduce((sum, { bytes }) => sum + bytes, 0) > LIMITS.skillBytes) {
    throw refusal('workspaces.too-large', { path: written, limit: inMegabytes(LIMITS.skillBytes) })
  }
  const secrets = secretsAmong(others, sharer)
  const files = others.flatMap(({ path: name, realPath, executable }): FixtureFile[] => {
    if (secrets.has(realPath)) return []
    const content = reading(posix.join(written, name), () => readFileSync(realPath))
    const text = content.length > LIMITS.textFileBytes ? null : decode(content)
    if (hasCases(pathFrom(root, realPath), text ?? '') || isExport(realPath, text ?? undefined)) return []
    const lfHash = lfHashOf(content)
    const from = pathFrom(folder, realPath)
    return [{ name, from, hash: hashOf(content), ...(lfHash && { lfHash }), ...(executable && { executable }) }]
  })
  if (files.length > 0) return files
  throw refusal(secrets.size > 0 ? 'workspaces.secret' : 'workspaces.nothing-to-share', { path: written })
}
