import { randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Fit } from '../../domain/contract'
import type { OpenSkill, Revision } from '../../domain/model/skill'
import { writeInPassing, type Db } from '../store/database'
import {
  hasAnyOf,
  hasSkillFolder,
  mergeSkills,
  moveFolder,
  putSkillFolder,
  skillFolders,
  skillsNamed,
  skillsWith,
  vacateFolder,
  type SkillFolder,
} from '../store/skills'
import { SKILL_FILE } from './discovery'
import { originOf } from './origin'

type Seen = Pick<OpenSkill, 'folder' | 'name'> & Partial<Pick<OpenSkill, 'revision' | 'cases'>>

/** It stays the same when the folder is renamed, or moved on its disk. Empty where the system keeps no time of birth. */
function markOf(folder: string): string {
  const stats = statSync(folder, { bigint: true, throwIfNoEntry: false })
  return stats?.birthtimeNs ? `${stats.ino} ${stats.birthtimeNs}` : ''
}

const holdsSkill = (folder: string): boolean => existsSync(join(folder, SKILL_FILE))

/**
 * The id of the skill in this folder. It takes over the history of another checkout of the same repository path,
 * of the folder that it was moved from, and of records that were imported before it was first seen.
 */
export function identify(db: Db, { folder: path, name, revision = null, cases = [] }: Seen): string {
  const [origin, mark] = [originOf(path), markOf(path)]
  const isAkin = (id: string): boolean =>
    revision !== null &&
    hasAnyOf(
      db,
      id,
      revision,
      cases.map(({ prompt }) => prompt),
    )
  function look(): { folder: SkillFolder; moved: SkillFolder[]; merged: string[] } {
    const known = skillFolders(db)
    const before = known.find((each) => each.path === path)
    const skillId = before?.skillId ?? randomUUID()
    const same = revision ? skillsWith(db, revision) : []
    const alike = revision ? skillsWith(db, { instructions: revision.instructions }) : []
    const others = known.filter((each) => each.skillId !== skillId)

    const isCheckout = (other: SkillFolder): boolean =>
      origin !== null && origin === (other.mark === null && other.name === name ? originOf(other.path) : other.origin)
    // Format 1 kept no mark, and showed a folder every run of its name.
    const isLike = (other: SkillFolder): boolean =>
      same.includes(other.skillId) || (other.name === name && (other.mark === null || alike.includes(other.skillId)))
    const wasMoved = (other: SkillFolder): boolean =>
      (mark !== '' && other.mark === mark && markOf(other.path) !== mark) ||
      (isLike(other) && known.every((each) => each.skillId !== other.skillId || !holdsSkill(each.path)))
    const imported = [...same, ...skillsNamed(db, name)].filter(
      (id) => !known.some((each) => each.skillId === id) && isAkin(id),
    )

    const moved = others.filter(wasMoved)
    const merged = [...moved, ...others.filter(isCheckout)].map((each) => each.skillId).concat(imported)
    // With no content to go by, a new folder at an old path is left for a later call to judge.
    return { folder: { path, skillId, name, origin, mark: (!revision && before?.mark) || mark }, moved, merged }
  }

  // Most often all is on record already, and no writer need be waited for.
  const seen = db.transaction(look)()
  if (seen.merged.length === 0 && hasSkillFolder(db, seen.folder, revision)) return seen.folder.skillId
  return writeInPassing(db, () => {
    const before = skillFolders(db).find((each) => each.path === path)
    // Another folder has been put in its place, and has nothing in common with it.
    if (revision && before?.mark && before.mark !== mark && !isAkin(before.skillId)) vacateFolder(db, before)
    const { folder, moved, merged } = look()
    putSkillFolder(db, folder, revision)
    for (const other of moved) moveFolder(db, other.path, path)
    for (const id of merged) mergeSkills(db, id, folder.skillId)
    return folder.skillId
  })
}

function fitsOf(db: Db, ids: readonly string[]): Fit[] {
  const known = skillFolders(db)
  return ids
    .map((skillId) => ({ skillId, folders: known.flatMap((each) => (each.skillId === skillId ? [each.path] : [])) }))
    .sort((a, b) => a.folders.join().localeCompare(b.folders.join()))
}

/** For a record: the skills that have its revision, or else its name. */
export function skillsFitting(db: Db, name: string, revision: Revision): Fit[] {
  const same = skillsWith(db, revision)
  return fitsOf(db, same.length > 0 ? same : skillsNamed(db, name))
}

/** For a skill whose folder has gone: by its old path, or else by its name. */
export function skillsCalled(db: Db, name: string, path: string): Fit[] {
  const there = skillFolders(db).find((each) => each.path === path)
  return fitsOf(db, there ? [there.skillId] : skillsNamed(db, name))
}
