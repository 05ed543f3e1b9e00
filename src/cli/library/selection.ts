import { statSync } from 'node:fs'
import { pathFrom, typedPath } from '../../engine/paths'
import { userEnvironment } from '../../engine/process/environment'
import { skillsAt } from '../../engine/skills/discovery'
import { say } from '../../messages/say'
import { tell } from '../output'

export interface ChangedOption {
  readonly changed?: string
}

/** The skills that a command is to work on. */
export interface Selection {
  readonly root: string
  readonly folders: readonly string[]
  /** Those that `--changed` left out. */
  readonly unchanged?: readonly string[]
}

export async function keepChanged({ root, folders }: Selection, ref: string): Promise<string[]> {
  const { changedSkills } = await import('../../engine/changes')
  const kept = await changedSkills(root, folders, ref, await userEnvironment(true))
  tell(say(kept.length > 0 ? 'changed.some' : 'changed.none', { count: kept.length, of: folders.length, ref }))
  return kept
}

/** Null for one skill, which has output of its own. With `--changed` it may be left out, so it is then a library of one. */
export async function libraryAt(given: string, { changed }: ChangedOption): Promise<Selection | null> {
  const isFolder = statSync(typedPath(given), { throwIfNoEntry: false })?.isDirectory()
  if (!isFolder && changed === undefined) return null
  const { root, skills: folders } = await skillsAt(given)
  if (changed === undefined) return folders.length > 1 ? { root, folders } : null
  const kept = new Set(await keepChanged({ root, folders }, changed))
  return { root, folders: [...kept], unchanged: folders.filter((folder) => !kept.has(folder)) }
}

/** As a record names a skill, on any machine. */
export function pathIn({ root }: Pick<Selection, 'root'>, folder: string): string {
  return pathFrom(root, folder) || '.'
}
