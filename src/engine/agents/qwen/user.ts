// What the user and their administrator have set up. None of it is ever written.
import { join, resolve } from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../process/environment'
import { isWindows } from '../../process/windows'
import { fromHome, homeOf, readUserSettings, section, Strings, variablesIn } from '../user-files'

const Settings = z.looseObject({
  ...{ general: section({}), ui: section({}), memory: section({}), experimental: section({}), agents: section({}) },
  ...{ mcpServers: section({}), mcp: section({ excluded: Strings }) },
  // In its first format, this is the model's name.
  model: z
    .preprocess((name) => (typeof name === 'string' ? { name } : name), section({ generationConfig: section({}) }))
    .prefault({}),
  modelProviders: z.record(z.string(), z.unknown()).default({}),
  tools: section({ disabled: Strings, shell: section({}) }),
  permissions: section({ allow: Strings, deny: Strings }),
  hooks: z.record(z.string(), z.unknown()).default({}),
  skills: section({ disabled: Strings, defaultDisabled: Strings, disabledLevels: Strings }),
  context: section({ fileName: z.union([z.string(), z.array(z.string())]).optional() }),
  security: section({ auth: section({ selectedType: z.string().optional() }) }),
})
export type Settings = z.infer<typeof Settings>

const plainFolder = (env: Environment): string => join(homeOf(env), '.qwen')

/** Where it keeps the user's settings, which one of their `.env` files may say too. */
export function userFolder(env: Environment): string {
  const inFiles = (): string | undefined =>
    [plainFolder(env), homeOf(env)].map((folder) => variablesIn(join(folder, '.env')).QWEN_HOME).find(Boolean)
  const moved = env.QWEN_HOME ?? inFiles()
  return moved ? resolve(fromHome(moved, homeOf(env))) : plainFolder(env)
}

/** What it adds to its environment, where a command can print it. The first to set a variable wins. */
export function loadedVariables(env: Environment): Environment[] {
  return [userFolder(env), plainFolder(env), homeOf(env)].map((folder) => variablesIn(join(folder, '.env')))
}

export function userSettings(env: Environment): Settings {
  return readUserSettings(join(userFolder(env), 'settings.json'), Settings)
}

/** It reads this file itself, and lets it override the attempt's settings. */
export function systemSettings(env: Environment): Settings {
  const onUnix = process.platform === 'darwin' ? '/Library/Application Support/QwenCode' : '/etc/qwen-code'
  const usual = join(isWindows() ? 'C:\\ProgramData\\qwen-code' : onUnix, 'settings.json')
  return readUserSettings(env.QWEN_CODE_SYSTEM_SETTINGS_PATH || usual, Settings)
}
