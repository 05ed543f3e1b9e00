// The user's configuration files as they are written. OpenCode prints its configuration with `***` for each key and header.
import { existsSync, readFileSync } from 'node:fs'
import { isAbsolute, join, resolve } from 'node:path'
import stripJsonComments from 'strip-json-comments'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import { refusal } from '../../../messages/problem'
import { slashed } from '../../paths'
import type { Environment } from '../../process/environment'
import { homeOf } from '../user-files'
import { userFolders } from './home'

export const CONFIG_FILES = ['config.json', 'opencode.json', 'opencode.jsonc']
const URL_START = /^https?:/

const Strings = z.array(z.string())
/** Its newer form is one list of both. */
const SkillSources = z.union([
  z.object({ paths: Strings.optional(), urls: Strings.optional() }),
  Strings.transform((all) => ({
    paths: all.filter((each) => !URL_START.test(each)),
    urls: all.filter((each) => URL_START.test(each)),
  })),
])
const Written = z.looseObject({
  skills: SkillSources.optional(),
  plugin: z.array(z.unknown()).optional(),
  instructions: Strings.optional(),
  mcp: z.record(z.string(), z.unknown()).optional(),
})
export type Written = z.infer<typeof Written>

/** The folders that OpenCode takes its set-up from. */
export function configFolders(env: Environment): { global: string; dot: string; extra: string | undefined } {
  return {
    global: join(userFolders(env).XDG_CONFIG_HOME, 'opencode'),
    dot: join(homeOf(env), '.opencode'),
    extra: env.OPENCODE_CONFIG_DIR ? resolve(env.OPENCODE_CONFIG_DIR) : undefined,
  }
}

/** A `{env:…}` or `{file:…}` in quotes stays as it is, for OpenCode to fill in. */
export function parseConfig(text: string, source: string, env: Environment): Written {
  const json = stripJsonComments(text.trim(), { trailingCommas: true }).replace(
    /"(?:[^"\\]|\\.)*"|\{env:([^}]+)\}/g,
    (match, name?: string) => (name ? (env[name] ?? '') : match),
  )
  const { data } = Written.safeParse(parseJson(json.trim() || '{}'))
  if (data) return data
  // The parser's own message would quote the file, which may hold a key.
  throw refusal('opencode.config-invalid', { source })
}

export function readConfig(path: string, env: Environment): Written {
  return existsSync(path) ? parseConfig(readFileSync(path, 'utf8'), path, env) : {}
}

export function writtenConfigs(env: Environment): Written[] {
  const folders = Object.values(configFolders(env)).filter((folder) => folder !== undefined)
  const paths = folders.flatMap((folder) => CONFIG_FILES.map((name) => join(folder, name)))
  return [
    ...[...paths, env.OPENCODE_CONFIG ?? ''].map((path) => readConfig(path, env)),
    parseConfig(env.OPENCODE_CONFIG_CONTENT ?? '', 'OPENCODE_CONFIG_CONTENT', env),
  ]
}

export function fromHome(path: string, env: Environment): string {
  return path.startsWith('~/') ? join(homeOf(env), path.slice(2)) : path
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value)
  if (Array.isArray(value)) return value.map((each) => mapStrings(each, change))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapStrings(inner, change)]))
}

/** With full paths, so that it means the same when it is no longer in `folder`, nor under the user's home. */
export function anchored(config: Written, folder: string, env: Environment): Written {
  const full = (path: string): string => slashed(resolve(folder, fromHome(path, env)))
  const ifPath = (text: string): string => (/^(\.\.?|~)\//.test(text) ? full(text) : text)
  const moved = {
    ...config,
    plugin: config.plugin?.map((each) =>
      Array.isArray(each) ? each.with(0, ifPath(String(each[0]))) : ifPath(String(each)),
    ),
    instructions: config.instructions?.map((path) => fromHome(path, env)),
    references: mapStrings(config.references, ifPath),
  }
  return mapStrings(moved, (text) =>
    // One that begins with a variable is taken for a full path.
    text.replace(/\{file:((?!\{env:)[^}]+)/g, (match, path: string) =>
      isAbsolute(path) ? match : `{file:${full(path)}`,
    ),
  ) as Written
}
