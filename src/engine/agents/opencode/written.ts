// OpenCode prints its configuration with `***` for each key and header, so those are taken from the user's files.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import stripJsonComments from 'strip-json-comments'
import { parseJson } from '../../../domain/model/json'
import type { Environment } from '../../process/environment'
import { homeOf } from '../user-files'

const HIDDEN = '***'

/** As they are written, with the one that wins first. */
export function writtenConfigs(env: Environment): unknown[] {
  const inFolder = (folder: string): string[] => ['opencode.jsonc', 'opencode.json'].map((name) => join(folder, name))
  const own = join(env.XDG_CONFIG_HOME ?? join(homeOf(env), '.config'), 'opencode')
  const paths = [
    ...(env.OPENCODE_CONFIG_DIR ? inFolder(env.OPENCODE_CONFIG_DIR) : []),
    ...inFolder(join(homeOf(env), '.opencode')),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ...[...inFolder(own), join(own, 'config.json')],
  ]
  const textAt = (path: string): string => {
    try {
      return readFileSync(path, 'utf8').trim()
    } catch {
      return ''
    }
  }
  return [env.OPENCODE_CONFIG_CONTENT ?? '', ...paths.map(textAt)].map((text) =>
    parseJson(stripJsonComments(text, { trailingCommas: true })),
  )
}

export function withKeys(printed: unknown, written: readonly unknown[]): unknown {
  if (printed === HIDDEN) return written.find((each) => typeof each === 'string')
  if (typeof printed !== 'object' || printed === null || Array.isArray(printed)) return printed
  const at = (key: string): unknown[] => written.map((each) => (each as Record<string, unknown> | undefined)?.[key])
  return Object.fromEntries(Object.entries(printed).map(([key, value]) => [key, withKeys(value, at(key))]))
}
