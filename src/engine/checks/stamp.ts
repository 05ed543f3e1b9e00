import { statSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../domain/model/problem'
import { hashOf } from '../files/hash'
import { listSkillFiles } from '../skills/files'
import { settingsPaths } from '../skills/settings'

/** It changes with anything that a skill's checks read, and opens no file. `outside` are its case files that lie elsewhere. */
export function stampOf(folder: string, outside: readonly string[] = []): string {
  try {
    const listed = listSkillFiles(folder)
    const above = [...settingsPaths(folder, listed.repository), ...outside.map((path) => join(folder, path))]
    return hashOf(JSON.stringify([listed, above.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs)]))
  } catch (error) {
    return messageOf(error)
  }
}
