import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { slashed } from '../../paths'
import type { Environment } from '../../process/environment'
import { homeOf, readUserSettings, without } from '../user-files'

/** What `clean` takes out. All else stays, so that a guard which a later version adds is kept too. */
const NOT_CLEAN = [
  ...['hooks', 'statusLine', 'subagentStatusLine', 'fileSuggestion', 'agent', 'outputStyle', 'autoMemoryDirectory'],
  ...['enabledPlugins', 'pluginConfigs', 'extraKnownMarketplaces', 'additionalMarketplaces'],
  ...['enableAllProjectMcpServers', 'enabledMcpjsonServers', 'skillListingBudgetFraction', 'skillListingMaxDescChars'],
  ...['fallbackModel', 'advisorModel', 'fastMode', 'ultracode', 'editorMode'],
]
/** A rule's path that begins with one slash starts at the folder of the settings. */
const FROM_FOLDER = /^((?:Read|Edit|Write|NotebookEdit|Glob|Grep)\()\/(?!\/)/
/** In an attempt, `CLAUDE_CONFIG_DIR` is its own folder. A helper's or a hook's command gets the user's by this name. */
export const THEIR_FOLDER = 'USERS_CLAUDE_CONFIG_DIR'

const Strings = z.array(z.string()).optional()
const UserSettings = z.looseObject({
  env: z.record(z.string(), z.coerce.string()).default({}),
  permissions: z.looseObject({ allow: Strings, ask: Strings, deny: Strings }).default({}),
  sandbox: z
    .looseObject({
      filesystem: z
        .looseObject({ allowRead: Strings, allowWrite: Strings, denyRead: Strings, denyWrite: Strings })
        .optional(),
      credentials: z.looseObject({ files: z.array(z.looseObject({ path: z.string() })).optional() }).optional(),
    })
    .default({}),
  skillOverrides: z.record(z.string(), z.unknown()).default({}),
  pluginConfigs: z.record(z.string(), z.unknown()).optional(),
  autoMemoryDirectory: z.string().optional(),
})
export type UserSettings = z.infer<typeof UserSettings>

export const configFolder = (env: Environment): string => env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude')

export function userSettings(env: Environment): UserSettings {
  return readUserSettings(join(configFolder(env), 'settings.json'), UserSettings)
}

/** With each path that starts at the user's folder written in full, so that it guards the same files from another. */
function anchored({ permissions, sandbox, ...rest }: UserSettings, folder: string): UserSettings {
  const root = slashed(folder)
    .replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`)
    .replace(/[*?[\]]/g, '\\$&')
  const rules = (list?: string[]): string[] | undefined =>
    list?.map((rule) => rule.replace(FROM_FOLDER, (_, tool: string) => `${tool}/${root}/`))
  const whole = (path: string): string => (isAbsolute(path) || path.startsWith('~') ? path : join(folder, path))
  const { filesystem, credentials } = sandbox
  return {
    ...rest,
    permissions: {
      ...permissions,
      ...{ allow: rules(permissions.allow), ask: rules(permissions.ask), deny: rules(permissions.deny) },
    },
    sandbox: {
      ...sandbox,
      filesystem: filesystem && {
        ...filesystem,
        ...{ allowRead: filesystem.allowRead?.map(whole), allowWrite: filesystem.allowWrite?.map(whole) },
        ...{ denyRead: filesystem.denyRead?.map(whole), denyWrite: filesystem.denyWrite?.map(whole) },
      },
      credentials: credentials && {
        ...credentials,
        files: credentials.files?.map((file) => ({ ...file, path: whole(file.path) })),
      },
    },
  }
}

/** What the user forbids stays forbidden. What they allow is asked for, as it would be of a new user. */
function cleaned({ permissions, sandbox, ...rest }: UserSettings): object {
  return {
    ...without(rest, NOT_CLEAN),
    permissions: without(permissions, ['allow', 'additionalDirectories', 'defaultMode']),
    sandbox: {
      ...without(sandbox, ['excludedCommands']),
      filesystem: sandbox.filesystem && without(sandbox.filesystem, ['allowWrite', 'disabled']),
    },
  }
}

/** The text of the user's settings for an attempt's own folder. `staged` names the skills in its workspace. */
export function ownSettings(env: Environment, isClean: boolean, staged: readonly string[]): string {
  const user = anchored(userSettings(env), configFolder(env))
  // Keys go by the environment, and so stay off the disk. A skill that the user has turned off is their own copy.
  const lent = { ...user, env: {}, skillOverrides: without(user.skillOverrides, staged) }
  return JSON.stringify(isClean ? cleaned(lent) : lent).replace(/\bCLAUDE_CONFIG_DIR\b/g, THEIR_FOLDER)
}
