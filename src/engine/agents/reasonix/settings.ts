// The user's own set-up. Their `.env` holds every key, and is never opened.
import { join } from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../process/environment'
import { isWindows } from '../../process/windows'
import { homeOf, readUserSettings, readUserToml, section, Strings } from '../user-files'

const Config = z.looseObject({
  default_model: z.string().optional(),
  agent: section({ system_prompt_file: z.string().optional() }),
  environment: section({}),
  tools: section({ shell: section({ path: z.string().optional() }) }),
  skills: section({ paths: Strings, excluded_paths: Strings, disabled_skills: Strings }),
  permissions: section({ mode: z.string().optional(), allow: Strings, ask: Strings, deny: Strings }),
  sandbox: section({ allow_write: Strings, forbid_read: Strings, network: z.boolean().optional() }),
  plugins: z.array(z.looseObject({ name: z.string() })).default([]),
})
export type Config = z.infer<typeof Config>

const Hooks = z.looseObject({ hooks: z.record(z.string(), z.array(z.unknown())).default({}) })
const Packages = z.looseObject({ plugins: z.array(z.looseObject({ root: z.string() })).default([]) })

export function userFolder(env: Environment): string {
  if (env.REASONIX_HOME) return env.REASONIX_HOME
  if (!isWindows()) return join(homeOf(env), '.reasonix')
  return join(env.APPDATA ?? join(homeOf(env), 'AppData', 'Roaming'), 'reasonix')
}

export const keysFile = (env: Environment): string => join(userFolder(env), '.env')

export const userConfig = (env: Environment): Config => readUserToml(join(userFolder(env), 'config.toml'), Config)

export const userHooks = (env: Environment): z.infer<typeof Hooks> =>
  readUserSettings(join(userFolder(env), 'settings.json'), Hooks)

export function hasToolHooks(env: Environment): boolean {
  const { hooks } = userHooks(env)
  return ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'].some((event) => hooks[event]?.length)
}

export const userPackages = (env: Environment): z.infer<typeof Packages>['plugins'] =>
  readUserSettings(join(userFolder(env), 'plugin-packages.json'), Packages).plugins
