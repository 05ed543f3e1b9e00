import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { z } from 'zod'
import { RUNNERS } from '../../paths'
import type { Cli, Launch, StagedSkill, Wanted } from '../agent'
import { filesOf, writePrivately } from '../channels'
import { mapServers } from '../mcp'
import { scriptCommands } from '../script-commands'
import { homeOf } from '../user-files'

/** What the user's login, provider and prohibitions need. */
const PASSED_ON = ['provider', 'model', 'small_model', 'enabled_providers', 'disabled_providers', 'permission']

/** The user's configuration, as OpenCode resolves it. */
export const UserConfig = z.looseObject({
  mcp: z.record(z.string(), z.object({ enabled: z.boolean().optional() })).default({}),
  plugin: z.array(z.unknown()).default([]),
})
export type UserConfig = z.infer<typeof UserConfig>

export interface Isolation {
  readonly wanted: Wanted
  readonly user: UserConfig
  /** Skills that no variable hides, and that are therefore denied by name. */
  readonly denied: readonly string[]
}

export const configHome = ({ env }: Cli): string => env.XDG_CONFIG_HOME ?? join(homeOf(env), '.config')

/** Some logins come as plugins. */
export function loginPlugins({ plugin }: UserConfig): string[] {
  return plugin.filter((each): each is string => typeof each === 'string' && /auth/i.test(each))
}

/** Headless, a question would end the run with no reply, so all that is not allowed is denied. */
function headlessPermissions({ allowsCommands }: Wanted, skill: StagedSkill): object {
  const never = { external_directory: 'deny', doom_loop: 'deny' }
  const commands = scriptCommands(skill).map((command) => [`${command} *`, 'allow'] as const)
  const bash = { '*': 'deny', ...Object.fromEntries(commands) }
  return allowsCommands ? never : { ...never, bash, webfetch: 'deny', websearch: 'deny' }
}

export function environment(cli: Cli, isolation: Isolation, skill: StagedSkill, isHeadless: boolean): Launch['env'] {
  const { wanted, user, denied } = isolation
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
    ...(isHeadless && headlessPermissions(wanted, skill)),
    ...(denied.length > 0 && { skill: Object.fromEntries(denied.map((name) => [name, 'deny'])) }),
  }
  const common = { ...cli.env, OPENCODE_PERMISSION: JSON.stringify(permission), SKILLWALK_HOOKS: filesOf(skill).hooks }
  if (wanted.kind === 'mine')
    return { ...common, OPENCODE_CONFIG_CONTENT: JSON.stringify(ours), SKILLWALK_SHELL_ENV: '{}' }

  // In a file, since the provider's keys would show to a model that prints its environment.
  const config = {
    ...Object.fromEntries(PASSED_ON.map((key) => [key, user[key]])),
    ...{ ...ours, plugin: [...loginPlugins(user), ...ours.plugin] },
    skills: { paths: ['.agents/skills'] },
  }
  const own = { XDG_CONFIG_HOME: configHome(cli), npm_config_offline: cli.env.NPM_CONFIG_OFFLINE ?? 'false' }
  return {
    ...common,
    XDG_CONFIG_HOME: join(scratch, 'config'),
    OPENCODE_CONFIG: writePrivately(scratch, 'opencode.json', config),
    ...{ OPENCODE_CONFIG_DIR: '', OPENCODE_CONFIG_CONTENT: '' },
    ...{ OPENCODE_DISABLE_EXTERNAL_SKILLS: '1', OPENCODE_DISABLE_CLAUDE_CODE: '1' },
    // In each new configuration folder it would install a package from npm, which our plugin does not need.
    npm_config_offline: 'true',
    SKILLWALK_SHELL_ENV: JSON.stringify(own),
  }
}
