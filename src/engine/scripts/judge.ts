import { existsSync, readFileSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { escaped } from '../../domain/judge/expectations/text'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import type { ScriptTry } from '../../domain/model/scripts'
import { clip } from '../../domain/model/words'
import { words } from '../../messages/say'
import { loadSchemaCheck } from '../files/json-schema'
import { readText } from '../files/text'
import { listFolder } from './scratch'
import type { Expected } from './script-cases'

const shown = (value: unknown): string => clip(JSON.stringify(value) ?? 'absent', 200)

function lacking(where: string, text: string, wanted: readonly string[] = []): string[] {
  // Any text contains the empty one, so that can only mean that there should be none.
  return wanted
    .filter((each) => (each ? !text.replaceAll('\r\n', '\n').includes(each) : text !== ''))
    .map((each) => (each ? `${where} does not contain ${shown(each)}.` : `${where} is not empty.`))
}

/** By a path such as `tides[0].water`. */
function valueAt(json: unknown, path: string): unknown {
  const keys = path.replace(/^\$\.?/, '').match(/[^.[\]]+/g) ?? []
  return keys.reduce(
    (value, key) =>
      typeof value === 'object' && value !== null && Object.hasOwn(value, key)
        ? (value as Record<string, unknown>)[key]
        : undefined,
    json,
  )
}

async function schemaMisses(json: unknown, schema: NonNullable<Expected['schema']>, skill: string): Promise<string[]> {
  try {
    const written = (typeof schema === 'string' ? JSON.parse(readText(join(skill, schema))) : schema) as object
    const check = await loadSchemaCheck()
    const misses = check(written, json, 'stdout')
    return misses ? [`It does not match the schema: ${misses}.`] : []
  } catch (error) {
    return [`The schema cannot be used: ${messageOf(error)}`]
  }
}

async function jsonMisses({ json: values, schema }: Expected, stdout: string, skill: string): Promise<string[]> {
  if (!values && !schema) return []
  const json = parseJson(stdout)
  if (json === undefined) return ['stdout is not JSON and nothing else.']
  const wrong = Object.entries(values ?? {}).filter(([path, value]) => !isDeepStrictEqual(valueAt(json, path), value))
  return [
    ...wrong.map(([path, value]) => `${path} is ${shown(valueAt(json, path))}, not ${shown(value)}.`),
    ...(schema ? await schemaMisses(json, schema, skill) : []),
  ]
}

function textMisses(name: string, wanted: readonly string[], cwd: string): string[] {
  const stats = statSync(join(cwd, name))
  const isReadable = stats.isFile() && stats.size <= LIMITS.scriptOutputBytes
  return isReadable
    ? lacking(name, readFileSync(join(cwd, name), 'utf8'), wanted)
    : [`${name} is too large to search, or is not a file.`]
}

/** A `*` stands for any part of a name, such as a date. */
async function filesNamed(name: string, cwd: string): Promise<string[]> {
  if (!name.includes('*')) return existsSync(join(cwd, name)) ? [name] : []
  const pattern = new RegExp(`^${posix.normalize(name).split(/\*+/).map(escaped).join('[^/]*')}$`)
  return [...(await listFolder(cwd)).keys()].filter((path) => pattern.test(path) && existsSync(join(cwd, path)))
}

/** One file that fits is enough. */
async function fileMisses(name: string, wanted: boolean | string[], cwd: string): Promise<string[]> {
  const found = await filesNamed(name, cwd)
  if (found.length > 0 !== Boolean(wanted))
    return [wanted ? `${name} was not written.` : `${found[0]} exists, and should not.`]
  const misses = Array.isArray(wanted) ? found.map((each) => textMisses(each, wanted, cwd)) : []
  return misses.some(({ length }) => length === 0) ? [] : (misses[0] ?? [])
}

/** Each way in which a run differs from what its case expects. */
export async function missesOf(
  expected: Expected,
  trial: ScriptTry,
  folders: { cwd: string; skill: string },
): Promise<string[]> {
  if (trial.stopped) return [words(trial.stopped)]
  const files = Object.entries(expected.files ?? {}).map(([name, wanted]) => fileMisses(name, wanted, folders.cwd))
  const isRightCode = expected.exit_code === 'nonzero' ? trial.exitCode !== 0 : trial.exitCode === expected.exit_code
  return [
    ...(isRightCode ? [] : [`It exited with ${trial.exitCode}, not ${expected.exit_code}.`]),
    ...lacking('stdout', trial.stdout, expected.stdout),
    ...lacking('stderr', trial.stderr, expected.stderr),
    ...(await jsonMisses(expected, trial.stdout, folders.skill)),
    ...(await Promise.all(files)).flat(),
  ]
}
