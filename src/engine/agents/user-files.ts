import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { parse } from 'smol-toml'
import stripJsonComments from 'strip-json-comments'
import type { z } from 'zod'
import { refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { isWindows } from '../process/windows'
import { SKILL_FILE } from '../skills/discovery'
import { skillNameAt } from '../skills/source'
import { decode } from '../files/text'

export function homeOf(env: Environment): string {
  // On Windows the agents pass over a HOME, which tools from Unix and some companies set to another folder.
  return (isWindows() ? env.USERPROFILE : env.HOME) ?? homedir()
}

export function entriesOf(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []
}

/** An agent's settings file. One that is absent reads as empty. */
export function readUserSettings<Settings>(path: string, shape: z.ZodType<Settings>): Settings {
  try {
    const text = existsSync(path) ? decode(readFileSync(path))?.trim() : ''
    return shape.parse(JSON.parse(stripJsonComments(text || '{}')))
  } catch {
    // The parser's own message would quote the file, which may hold a key.
    throw refusal('agent.bad-settings', { path })
  }
}

/** The same for one in TOML. */
export function readUserToml<Settings>(path: string, shape: z.ZodType<Settings>): Settings {
  try {
    const text = existsSync(path) ? decode(readFileSync(path)) : ''
    return shape.parse(text === null ? null : parse(text, { integersAsBigInt: true }))
  } catch {
    throw refusal('agent.bad-toml', { path })
  }
}

/** The skills in these folders, with any that could be taken for the one under test set apart. */
export function installedSkills(roots: readonly string[], name: string): Record<'namesakes' | 'others', string[]> {
  const folders = roots.flatMap(entriesOf).filter((folder) => existsSync(join(folder, SKILL_FILE)))
  const namesakes = folders.filter((folder) => basename(folder) === name || skillNameAt(folder) === name)
  return { namesakes, others: folders.filter((folder) => !namesakes.includes(folder)) }
}
