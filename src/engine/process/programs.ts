import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import type { Environment } from './environment'

const EXTENSIONS = process.platform === 'win32' ? ['.exe', '.cmd'] : ['']

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

export function findProgram(name: string, env: Environment): string | null {
  // A relative entry could find a program inside the skill.
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder))
  return folders.flatMap((folder) => EXTENSIONS.map((ending) => join(folder, name + ending))).find(isProgram) ?? null
}
