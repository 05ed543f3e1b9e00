import { copyFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { z } from 'zod'
import { RUNNERS } from '../../paths'
import type { Cli, Launch, StagedSkill, Wanted } from '../agent'
import { filesOf, writePrivately } from '../channels'
import { mapServers } from '../mcp'
import { scriptCommands } from '../script-commands'
import { withKeys, writtenConfigs } from './written'
import { makeHome, userFolders } from './home'

/** What the user's login and provider need. */
const PASSED_ON = ['provider', 'model', 'small_model', 'enabled_providers', 'disabled_providers']

/** By pattern: `allow`, `ask` or `deny`. The last that matches counts. */
const Rules = z.record(z.string(), z.string())
const asRules = (value: unknown): unknown => (typeof value === 'string' ? { '*': value } : value)

/** The user's configuration, as OpenCode resolves it. */
export const UserConfig = z.looseObject({
  mcp: z.record(z.string(), z.looseObject({ enabled: z.boolean().optional() })).default({}),
  plugin: z.array(z.unknown()).default([]),
  permission: z.preprocess(asRules, z.record(z.string(), z.preprocess(asRules, Rules))).default({}),
})
export type UserConfig = z.infer<typeof UserConfig>

export interface Isolation {
  readonly wanted: Wanted
  readonly user: UserConfig
  /** Skills that no variable hides, and that are therefore denied by name. */
  readonly denied: readonly string[]
  /** The user's own, where their login is in it. */
  readonly database: string | null
}

/** Some logins come as plugins. */
export function loginPlugins({ plugin }: UserConfig): string[] {
  return plugin.filter((each): each is string => typeof each === 'string' && /auth/i.test(each))
}

/** Headless, a question would end the run with no reply, so all that is not allowed is denied. */
function headlessPermissions({ wanted, user }: Isolation, skill: StagedSkill): object {
  const never = { external_directory: 'deny', doom_loop: 'deny' }
  const forbidden = Object.entries(user.permission.bash ?? {}).filter(([, action]) => action === 'deny')
  const scripts = scriptCommands(skill).map((command) => [`${command} *`, 'allow'])
  // What the user forbids stays forbidden.
  const mayRun = forbidden.some(([pattern]) => pattern === '*') ? [] : scripts
  const bash = Object.fromEntries([['*', 'deny'], ...mayRun, ...forbidden]) as object
  return wanted.allowsCommands ? never : { ...never, bash, webfetch: 'deny', websearch: 'deny' }
}

/** In a folder that lacks it, OpenCode would install its plugin package from npm, which our plugin does not need. */
function makeConfigHome(scratch: string): string {
  const folder = join(scratch, 'config/opencode')
  mkdirSync(join(folder, 'node_modules'), { recursive: true })
  writePrivately(folder, 'package-lock.json', { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } })
  return dirname(folder)
}

export function environment(cli: Cli, isolation: Isolation, skill: StagedSkill, isHeadless: boolean): Launch['env'] {
  const { wanted, user, denied, database } = isolation
  const { scratch } = skill
  const tap = join(scratch, 'tap.mjs')
  copyFileSync(join(RUNNERS, 'opencode-tap.mjs'), tap)
  const mcp = mapServers(wanted.mcpServers, (server) =>
    'url' in server
      ? { type: 'remote', ...server }
      : { type: 'local', command: [server.command, ...server.args], environment: server.env },
  )
  // A session that is shared would leave the machine.
  const ours = { plugin: [pathToFileURL(tap).href], mcp, share: 'disabled', autoupdate: false }
  const permission = {
    ...user.permission,
    ...(isHeadless && headlessPermissions(isolation, skill)),
    ...(denied.length > 0 && {
      skill: { ...user.permission.skill, ...Object.fromEntries(denied.map((name) => [name, 'deny'])) },
    }),
  }
  const common = {
    ...cli.env,
    ...makeHome(cli.env, skill, database),
    SKILLWALK_SHELL_ENV: JSON.stringify(userFolders(cli.env)),
    OPENCODE_PERMISSION: JSON.stringify(wanted.hasNoTools ? { '*': 'deny' } : permission),
    SKILLWALK_HOOKS: filesOf(skill).hooks,
  }
  if (wanted.kind === 'mine') return { ...common, OPENCODE_CONFIG_CONTENT: JSON.stringify(ours) }

  // In a file, since the provider's keys would show to a model that prints its environment.
  const config = {
    ...(withKeys(Object.fromEntries(PASSED_ON.map((key) => [key, user[key]])), writtenConfigs(cli.env)) as object),
    ...{ ...ours, plugin: [...loginPlugins(user), ...ours.plugin] },
    skills: { paths: ['.agents/skills'] },
  }
  return {
    ...common,
    XDG_CONFIG_HOME: makeConfigHome(scratch),
    OPENCODE_CONFIG: writePrivately(scratch, 'opencode.json', config),
    ...{ OPENCODE_CONFIG_DIR: '', OPENCODE_CONFIG_CONTENT: '' },
    ...{ OPENCODE_DISABLE_EXTERNAL_SKILLS: '1', OPENCODE_DISABLE_CLAUDE_CODE: '1' },
  }
}
