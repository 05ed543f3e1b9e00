import { existsSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { LIMITS } from '../../domain/model/limits'
import { Refusal } from '../../domain/model/problem'
import { counted } from '../../messages/amounts'
import { reading, readText } from '../files/text'
import { NEVER_ENTERED, noFolder } from './files'

export const SKILL_FILE = 'SKILL.md'
/** What authors save in its place. */
export const MISNAMED = /^skill\.(md|markdown|ya?ml)(\.txt)?$/i

const FOLDERS_BETWEEN_BREATHS = 200

function folderAt(given: string): string {
  const path = given.replace(/^~(?=$|[/\\])/, homedir())
  const stats = reading(given, () => statSync(path, { throwIfNoEntry: false }))
  if (!stats) throw noFolder(given)
  if (stats.isDirectory()) return realpathSync(path)
  if (MISNAMED.test(basename(path))) return realpathSync(dirname(path))
  throw new Refusal(`${given} is a file, not a skill folder.`, 'Choose the folder with SKILL.md. Unpack a zip first.')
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

/** The skill at this path, or else every skill below it. */
export async function findSkills(path: string): Promise<{ root: string; skills: string[] }> {
  const root = folderAt(path)
  const skills = new Set<string>()
  const queue = [{ folder: root, isInSkill: false }]
  for (const [index, { folder, isInSkill }] of queue.entries()) {
    if (index % FOLDERS_BETWEEN_BREATHS === 0) await breathe()
    if (queue.length > LIMITS.libraryFolders) {
      throw new Refusal(`${root} holds over ${counted(LIMITS.libraryFolders, 'folder')}.`, 'Choose a folder inside it.')
    }
    const entries = entriesOf(folder)
    const has = (test: (name: string) => boolean): boolean => entries?.some(({ name }) => test(name)) ?? false
    if (folder === root && has((name) => name === SKILL_FILE)) return { root, skills: [root] }
    // A folder that cannot be listed may be a skill, and its finding will say why it was not read.
    const isMeant = (name: string): boolean => MISNAMED.test(name) && namesFolder(folder, name)
    const isSkill = has((name) => name === SKILL_FILE) || (!isInSkill && (!entries || has(isMeant)))
    if (isSkill) skills.add(folder)
    for (const entry of entries ?? []) {
      if (NEVER_ENTERED.has(entry.name) || entry.isFile()) continue
      const child = join(folder, entry.name)
      if (entry.isDirectory()) queue.push({ folder: child, isInSkill: isInSkill || isSkill })
      else if (existsSync(join(child, SKILL_FILE))) skills.add(realpathSync(child))
    }
  }
  if (skills.size === 0 && entriesOf(root)?.some(({ name }) => MISNAMED.test(name))) return { root, skills: [root] }
  if (skills.size === 0)
    throw new Refusal(`There is no SKILL.md in ${root}.`, 'Choose the folder that holds the skill’s SKILL.md.')
  return { root, skills: [...skills].sort() }
}

export async function findSkill(path: string): Promise<string> {
  const [first, ...others] = (await findSkills(path)).skills
  if (first && others.length === 0) return first
  throw new Refusal(`${path} is a library of ${counted(others.length + 1, 'skill')}.`, `Choose one, such as ${first}.`)
}
