import { readdir, realpath, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { LIMITS } from '../../domain/limits'
import { Refusal } from '../../domain/problem'
import { counted } from '../../domain/words'
import { unreadable } from '../text'
import { NEVER_ENTERED } from './files'

export const SKILL_FILE = 'SKILL.md'

async function folderAt(given: string): Promise<string> {
  const path = given.replace(/^~(?=$|[/\\])/, homedir())
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw unreadable(given, error)
    throw new Refusal(`There is no folder at ${given}.`, 'Check the path, or choose the folder again if it has moved.')
  })
  if (stats.isDirectory()) return realpath(path)
  if (basename(path).toLowerCase() === 'skill.md') return realpath(dirname(path))
  throw new Refusal(`${given} is a file, not a skill folder.`, 'Choose the folder with SKILL.md. Unpack a zip first.')
}

async function noSkill(folder: string): Promise<Refusal> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw unreadable(folder, error)
  })
  const near = names.find((name) => /^skills?\.(md|markdown|ya?ml)(\.txt)?$/i.test(name))
  return near
    ? new Refusal(`${folder} has ${near} but no SKILL.md.`, 'Agents read only SKILL.md, in those capitals. Rename it.')
    : new Refusal(`There is no SKILL.md in ${folder}.`, 'Choose the folder that holds the skill’s SKILL.md.')
}

/** The skill at this path, or else every skill below it. */
export async function findSkills(path: string): Promise<string[]> {
  const root = await folderAt(path)
  const skills = new Set<string>()
  const queue = [root]
  for (const folder of queue) {
    if (queue.length > LIMITS.libraryFolders) {
      throw new Refusal(`${root} holds over ${counted(LIMITS.libraryFolders, 'folder')}.`, 'Choose a folder inside it.')
    }
    // One folder that cannot be listed should not hide the rest of a library.
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
    if (entries.some(({ name }) => name === SKILL_FILE)) {
      if (folder === root) return [root]
      skills.add(folder)
    }
    for (const entry of entries.filter(({ name }) => !NEVER_ENTERED.has(name))) {
      const child = join(folder, entry.name)
      if (entry.isDirectory()) queue.push(child)
      else if (entry.isSymbolicLink() && (await stat(join(child, SKILL_FILE)).catch(() => null))) {
        skills.add(await realpath(child))
      }
    }
  }
  if (skills.size === 0) throw await noSkill(root)
  return [...skills].sort()
}

export async function findSkill(path: string): Promise<string> {
  const [first, ...others] = await findSkills(path)
  if (first && others.length === 0) return first
  throw new Refusal(`${path} is a library of ${counted(others.length + 1, 'skill')}.`, `Choose one, such as ${first}.`)
}
