import { existsSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { LIMITS } from '../../domain/model/limits'
import { refusal } from '../../messages/problem'
import { reading, readText } from '../files/text'
import { isInside, pathFrom, typedPath } from '../paths'
import { noFolder, unenteredAt } from './files'
import { isWorktreeAt } from './origin'

export const SKILL_FILE = 'SKILL.md'
/** What authors save in its place. */
export const MISNAMED = /^skill\.(md|markdown|ya?ml)(\.txt)?$/i

const FOLDERS_BETWEEN_BREATHS = 200
const HOLDS_SPECIMENS = /^(assets|templates?|examples?|samples?|references?|tests?|evals?|fixtures?)\//i

/** Whether this path from a skill's root is the SKILL.md of another skill, and not a template or a test's fixture. */
export function isInnerSkill(path: string): boolean {
  return (
    path.endsWith(`/${SKILL_FILE}`) && !HOLDS_SPECIMENS.test(path) && !/\/(__)?(tests|fixtures)(__)?\/.*\//.test(path)
  )
}

/** Its skills are inputs or outputs of a test: fixtures, or skill-creator's snapshots and results. */
function isTestMaterial(parent: string, name: string): boolean {
  return parent.endsWith('-workspace')
    ? /^(iteration-\d|skill-snapshot)/.test(name)
    : /^(tests?|evals?)$/.test(parent) && /^(fixtures?|files)$/.test(name)
}

function folderAt(given: string): string {
  const path = typedPath(given)
  const stats = reading(path, () => statSync(path, { throwIfNoEntry: false }))
  if (!stats) throw noFolder(path)
  if (stats.isDirectory()) return realpathSync.native(path)
  if (MISNAMED.test(basename(path))) return realpathSync.native(dirname(path))
  throw refusal('skill-folder.is-file', { path })
}

/** Null for a folder that cannot be listed. */
function entriesOf(folder: string): Dirent[] | null {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return null
  }
}

/** Tells a misnamed skill from a page about skills, or an issue template. */
function namesFolder(folder: string, file: string): boolean {
  try {
    return /^name:\s*["']?([^"'\s]+)/m.exec(readText(join(folder, file)))?.[1] === basename(folder)
  } catch {
    return false
  }
}

const holdsSkill = (folder: string): boolean => entriesOf(folder)?.some(({ name }) => name === SKILL_FILE) ?? false

/** The skills in a linked folder. It is searched no deeper, since a link may lead to a whole disk. */
function skillsBehind(link: string, root: string): string[] {
  const entries = entriesOf(link)
  if (!entries || isInside(root, realpathSync.native(link))) return []
  return entries.map(({ name }) => join(link, name)).filter((path) => existsSync(join(path, SKILL_FILE)))
}

/** Every skill at this path or below it. The one at the path itself comes first. */
export async function findSkills(path: string): Promise<{ root: string; skills: string[] }> {
  const root = folderAt(path)
  const skills = new Set<string>()
  // `around` is the nearest skill above the folder.
  const queue: { folder: string; around: string | null }[] = [{ folder: root, around: null }]
  for (const [index, { folder, around }] of queue.entries()) {
    if (index % FOLDERS_BETWEEN_BREATHS === 0) await breathe()
    if (queue.length > LIMITS.libraryFolders) {
      throw refusal('skill-folder.too-many-folders', { path: root, limit: LIMITS.libraryFolders })
    }
    const entries = entriesOf(folder)
    const has = (test: (name: string) => boolean): boolean => entries?.some(({ name }) => test(name)) ?? false
    // It holds another branch's copy of these same skills.
    if (folder !== root && has((name) => name === '.git') && isWorktreeAt(folder, root)) continue
    // A folder that cannot be listed may be a skill, and its finding will say why it was not read.
    const isMeant = (name: string): boolean => MISNAMED.test(name) && namesFolder(folder, name)
    const isSkill = has((name) => name === SKILL_FILE) || (!around && (!entries || has(isMeant)))
    if (isSkill) skills.add(folder)
    const owner = isSkill ? folder : around
    for (const entry of entries ?? []) {
      if (entry.isFile() || (folder !== root && isTestMaterial(basename(folder), entry.name))) continue
      const child = join(folder, entry.name)
      if (unenteredAt(child) || (owner && !isInnerSkill(`${pathFrom(owner, child)}/${SKILL_FILE}`))) continue
      if (entry.isDirectory()) queue.push({ folder: child, around: owner })
      else if (existsSync(join(child, SKILL_FILE))) skills.add(realpathSync.native(child))
      else if (!owner) for (const each of skillsBehind(child, root)) skills.add(realpathSync.native(each))
    }
  }
  if (skills.size === 0 && entriesOf(root)?.some(({ name }) => MISNAMED.test(name))) return { root, skills: [root] }
  if (skills.size === 0) throw refusal('skill-folder.no-skill', { path: root })
  return { root, skills: [...skills].sort((a, b) => Number(b === root) - Number(a === root) || (a < b ? -1 : 1)) }
}

/** The skills that are tested and released one by one. Those inside a skill that the path names are part of it. */
export async function skillsAt(path: string): Promise<{ root: string; skills: string[] }> {
  const root = folderAt(path)
  return holdsSkill(root) ? { root, skills: [root] } : findSkills(path)
}

export async function findSkill(path: string): Promise<string> {
  const [first, ...others] = (await skillsAt(path)).skills
  if (first && others.length === 0) return first
  throw refusal('skill-folder.is-library', { path, count: others.length + 1, first })
}
