import { existsSync, readFileSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { escaped } from '../../domain/judge/expectations/text'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import type { ScriptTry } from '../../domain/model/scripts'
import { clip } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { causeOf } from '../../messages/problem'
import { loadSchemaCheck } from '../files/json-schema'
import { readText } from '../files/text'
import { listFolder } from './scratch'
import type { Expected } from './script-cases'

const shown = (value: unknown): string => clip(JSON.stringify(value), 200)

function lacking(where: string, text: string, wanted: readonly string[] = []): Wording[] {
  // Any text contains the empty one, so that can only mean that there should be none.
  return wanted
    .filter((each) => (each ? !text.replaceAll('\r\n', '\n').includes(each) : text !== ''))
    .map((each) =>
      each ? phrase('script-miss.text', { where, text: shown(each) }) : phrase('script-miss.not-empty', { where }),
    )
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

async function schemaMisses(json: unknown, schema: NonNullable<Expected['schema']>, skill: string): Promise<Wording[]> {
  try {
    const written = (typeof schema === 'string' ? JSON.parse(readText(join(skill, schema))) : schema) as object
    const check = await loadSchemaCheck()
    const misses = check(written, json, 'stdout')
    return misses ? [phrase('script-miss.schema', { misses })] : []
  } catch (error) {
    return [phrase('script-miss.bad-schema', { cause: causeOf(error) })]
  }
}

function valueMiss(path: string, found: unknown, expected: string): Wording {
  return found === undefined
    ? phrase('script-miss.no-value', { path, expected })
    : phrase('script-miss.value', { path, found: shown(found), expected })
}

async function jsonMisses({ json: values, schema }: Expected, stdout: string, skill: string): Promise<Wording[]> {
  if (!values && !schema) return []
  const json = parseJson(stdout)
  if (json === undefined) return [phrase('script-miss.not-json')]
  const wrong = Object.entries(values ?? {}).filter(([path, value]) => !isDeepStrictEqual(valueAt(json, path), value))
  return [
    ...wrong.map(([path, value]) => valueMiss(path, valueAt(json, path), shown(value))),
    ...(schema ? await schemaMisses(json, schema, skill) : []),
  ]
}

function textMisses(name: string, wanted: readonly string[], cwd: string): Wording[] {
  const stats = statSync(join(cwd, name))
  const isReadable = stats.isFile() && stats.size <= LIMITS.scriptOutputBytes
  return isReadable
    ? lacking(name, readFileSync(join(cwd, name), 'utf8'), wanted)
    : [phrase('script-miss.unsearchable', { name })]
}

/** A `*` matches any part of a name, such as a date. */
async function filesNamed(name: string, cwd: string): Promise<string[]> {
  if (!name.includes('*')) return existsSync(join(cwd, name)) ? [name] : []
  const pattern = new RegExp(`^${posix.normalize(name).split(/\*+/).map(escaped).join('[^/]*')}$`)
  return [...(await listFolder(cwd)).keys()].filter((path) => pattern.test(path) && existsSync(join(cwd, path)))
}

/** One file that fits is enough. */
async function fileMisses(name: string, wanted: boolean | string[], cwd: string): Promise<Wording[]> {
  const found = await filesNamed(name, cwd)
  if (found.length > 0 !== Boolean(wanted))
    return [wanted ? phrase('script-miss.not-written', { name }) : phrase('script-miss.unwanted', { name: found[0] })]
  const misses = Array.isArray(wanted) ? found.map((each) => textMisses(each, wanted, cwd)) : []
  return misses.some(({ length }) => length === 0) ? [] : (misses[0] ?? [])
}

/** Each way in which a run differs from what its case expects. */
export async function missesOf(
  expected: Expected,
  trial: ScriptTry,
  folders: { cwd: string; skill: string },
): Promise<Wording[]> {
  if (trial.stopped) return [trial.stopped]
  const files = Object.entries(expected.files ?? {}).map(([name, wanted]) => fileMisses(name, wanted, folders.cwd))
  const isRightCode = expected.exit_code === 'nonzero' ? trial.exitCode !== 0 : trial.exitCode === expected.exit_code
  const wrongCode =
    expected.exit_code === 'nonzero'
      ? phrase('script-miss.exit-zero')
      : phrase('script-miss.exit-code', { exitCode: trial.exitCode, expected: expected.exit_code })
  return [
    ...(isRightCode ? [] : [wrongCode]),
    ...lacking('stdout', trial.stdout, expected.stdout),
    ...lacking('stderr', trial.stderr, expected.stderr),
    ...(await jsonMisses(expected, trial.stdout, folders.skill)),
    ...(await Promise.all(files)).flat(),
  ]
}
