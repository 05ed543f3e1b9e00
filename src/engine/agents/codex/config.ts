import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parse, stringify, TomlError } from 'smol-toml'
import { refusal } from '../../../messages/problem'
import { decode } from '../../files/text'
import { writePrivately } from '../channels'

export type Config = Readonly<Record<string, unknown>>

export const CONFIG_FILE = 'config.toml'
/** The keys whose paths Codex takes from the folder of the file. */
const PATH_KEY = /_file$|_json$/

export const isTable = (value: unknown): value is Config =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date)

export const tableAt = (config: Config, key: string): Config => (isTable(config[key]) ? config[key] : {})

export const mapValues = (table: Config, change: (value: unknown, key: string) => unknown): Config =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]))

/** As Codex lays one file over another: tables are merged, and anything else is replaced. */
export function layered(...layers: readonly Config[]): Config {
  return layers.reduce((under, over) => ({
    ...under,
    ...mapValues(over, (value, key) => (isTable(value) ? layered(tableAt(under, key), value) : (value ?? under[key]))),
  }))
}

/** A copy in another folder would look for a model catalogue or a key helper from there. */
function anchored(config: Config, home: string): Config {
  return mapValues(config, (value, key) => {
    if (typeof value === 'string' && PATH_KEY.test(key) && value.startsWith('..')) return resolve(home, value)
    if (!isTable(value)) return value
    const isHelper = key === 'auth' && typeof value.command === 'string'
    const cwd = typeof value.cwd === 'string' ? value.cwd : '.'
    return isHelper && !cwd.startsWith('~') ? { ...value, cwd: resolve(home, cwd) } : anchored(value, home)
  })
}

export function readConfig(home: string): Config {
  const path = join(home, CONFIG_FILE)
  const text = existsSync(path) ? decode(readFileSync(path)) : ''
  if (text === null) throw refusal('codex.config-not-utf8', { path })
  try {
    return anchored(parse(text, { integersAsBigInt: true }), home)
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    // The parser's own message would quote the file, which may hold a key.
    throw refusal('codex.config-invalid', { path, line: error.line })
  }
}

export function writeConfig(folder: string, name: string, config: Config): void {
  writePrivately(folder, name, stringify(config, { numbersAsFloat: true }))
}
