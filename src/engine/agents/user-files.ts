import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { parseEnv } from 'node:util'
import { parse } from 'smol-toml'
import stripJsonComments from 'strip-json-comments'
import { z } from 'zod'
import { refusal } from '../../messages/problem'
import { isInside } from '../paths'
import type { Environment } from '../process/environment'
import { isWindows } from '../process/windows'
import { SKILL_FILE } from '../skills/discovery'
import { skillNameAt } from '../skills/source'
import { decode } from '../files/text'

const IMPORT = /(?<!\S)@([.\p{L}]\S*)/gu

/** A part of an agent's settings that may be absent, and whose other keys are passed on. */
export const section = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodPrefault<z.ZodObject<Shape, z.core.$loose>> =>
  z.looseObject(shape).prefault({} as never)
export const Strings = z.array(z.string()).default([])

export function without<Value>(all: Readonly<Record<string, Value>>, keys: readonly string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(all).filter(([key]) => !keys.includes(key)))
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile()
export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory()

export function homeOf(env: Environment): string {
  // On Windows the agents pass over a HOME, which tools from Unix and some companies set to another folder.
  return (isWindows() ? env.USERPROFILE : env.HOME) ?? homedir()
}

/** For a path in the user's settings, which the agent would look for under the attempt's home. */
export function fromHome(path: string, home: string): string {
  return path.replace(/^(~(?=$|[/\\])|%userprofile%)/i, () => home)
}

/** Those of a `.env` file. A folder of that name, such as Python's, has none. */
export function variablesIn(path: string): Environment {
  return isFile(path) ? (parseEnv(readFileSync(path, 'utf8').replace(/^\ufeff/, '')) as Environment) : {}
}

/** The memory files of these names in a folder, with all that they import from it. Paths are from the folder. */
export function withImports(folder: string, names: readonly string[]): string[] {
  const found = new Set<string>()
  const add = (path: string): void => {
    if (found.has(path) || !isInside(path, folder) || !isFile(path)) return
    found.add(path)
    for (const [, other = ''] of readFileSync(path, 'utf8').matchAll(IMPORT)) add(resolve(dirname(path), other))
  }
  for (const name of names) add(join(folder, name))
  return [...found].map((path) => relative(folder, path))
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
