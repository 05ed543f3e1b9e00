import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { messageOf } from '../../domain/model/problem'
import { findCandidates } from '../cases/discovery'
import { once } from '../files/read-once'
import { hashOf } from '../files/hash'
import { listSkillFiles } from '../skills/files'
import { settingsPaths } from '../skills/settings'

/** What the last check of a skill learnt that its stamp depends on. */
export interface Known {
  readonly name: string
  /** The case files that its settings name, whether or not they exist yet. */
  readonly namedCaseFiles: readonly string[]
}

const modifiedAt = (path: string): number | undefined =>
  once(`modified ${path}`, () => statSync(path, { throwIfNoEntry: false })?.mtimeMs)

/** Changes with anything that a skill's checks read. For many skills, call it inside `readingOnce`. */
export function stampOf(folder: string, known?: Known): string {
  try {
    const listed = listSkillFiles(folder)
    // Searched for each time, since a file may be new, or may not have had this skill's cases before.
    const candidates = findCandidates(folder, known?.name ?? basename(folder), listed.repository, {})
    const outside = [...candidates.map(({ path }) => path), ...(known?.namedCaseFiles ?? [])]
      .filter((path) => path.startsWith('../'))
      .map((path) => join(folder, path))
    const above = [...settingsPaths(folder, listed.repository), ...outside]
    return hashOf(JSON.stringify([listed, above.map((path) => [path, modifiedAt(path)])]))
  } catch (error) {
    return messageOf(error)
  }
}
