import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import type { ScriptTry } from '../../domain/model/scripts'
import { clip } from '../../domain/model/words'
import { againstClock } from '../files/clock'
import { loadSchemaCheck } from '../files/json-schema'
import { readText } from '../files/text'
import type { Expected } from './script-cases'

const LACKS_MODULE = /^ModuleNotFoundError: .*|^Error.*: Cannot find (module|package) .*/m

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
    const misses = againstClock(() => check(written, json, 'stdout'))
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

function fileMisses(name: string, wanted: boolean | string[], cwd: string): string[] {
  const path = join(cwd, name)
  if (existsSync(path) !== Boolean(wanted))
    return [wanted ? `${name} was not written.` : `${name} exists, and should not.`]
  if (!Array.isArray(wanted)) return []
  const stats = statSync(path)
  const isReadable = stats.isFile() && stats.size <= LIMITS.scriptOutputBytes
  return isReadable
    ? lacking(name, readFileSync(path, 'utf8'), wanted)
    : [`${name} is too large to search, or is not a file.`]
}

/** A script that cannot start exits with 1 whatever its input, and would pass every case of bad input. */
function startMisses({ exit_code, stderr }: Expected, trial: ScriptTry): string[] {
  const cause = (exit_code === 'nonzero' || exit_code === 1) && !stderr && LACKS_MODULE.exec(trial.stderr)?.[0]
  return cause ? [`It lacks a module, so its exit code says nothing of this input: ${clip(cause, 200)}`] : []
}

/** Each way in which a run differs from what its case expects. */
export async function missesOf(
  expected: Expected,
  trial: ScriptTry,
  folders: { cwd: string; skill: string },
): Promise<string[]> {
  if (trial.stopped) return [trial.stopped]
  const isRightCode = expected.exit_code === 'nonzero' ? trial.exitCode !== 0 : trial.exitCode === expected.exit_code
  return [
    ...(isRightCode ? [] : [`It exited with ${trial.exitCode}, not ${expected.exit_code}.`]),
    ...startMisses(expected, trial),
    ...lacking('stdout', trial.stdout, expected.stdout),
    ...lacking('stderr', trial.stderr, expected.stderr),
    ...(await jsonMisses(expected, trial.stdout, folders.skill)),
    ...Object.entries(expected.files ?? {}).flatMap(([name, wanted]) => fileMisses(name, wanted, folders.cwd)),
  ]
}
