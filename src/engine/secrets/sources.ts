// Where the user's secrets are. Nothing here opens an agent's credential files.
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import type { SetupChoice } from '../../domain/model/plan'
import { settingsOfAgents } from '../agents'
import { readMcpFile } from '../agents/mcp'
import type { Environment } from '../process/environment'
import { privateFilesOf } from '../skills/private-files'
import type { Mask } from './mask'
import { secretsIn, secretsInFile, type Known } from './values'

/** In their variables, and their agents' settings. */
export function secretsOfUser(env: Environment): Known[] {
  return secretsIn([env, ...settingsOfAgents(env)])
}

export function secretsOfSkill(folder: string): Known[] {
  try {
    return privateFilesOf(folder).flatMap(({ path, realPath, bytes }) => {
      try {
        return bytes > LIMITS.textFileBytes ? [] : secretsInFile(path, readFileSync(realPath))
      } catch {
        return []
      }
    })
  } catch {
    // What cannot be read is lent to no attempt either.
    return []
  }
}

/** A database's password is often the project's name, which is no secret wherever else it stands. */
export function learnSkills(mask: Mask, folders: readonly string[]): void {
  const words = folders.flatMap((folder) => [basename(folder), ...basename(folder).split(/[-_]/)])
  mask.learn(folders.flatMap(secretsOfSkill), words)
}

/** The skill in `folder`, and all that is staged beside it. */
export function learnSetup(mask: Mask, folder: string, { neighbours, mcpFile }: SetupChoice): void {
  learnSkills(mask, [folder, ...neighbours])
  mask.learn(secretsIn(readMcpFile(mcpFile)))
}
