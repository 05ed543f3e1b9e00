import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseJson } from '../../../domain/model/json'
import { RUNNERS } from '../../paths'
import type { Cli, Launch, StagedSkill, Wanted } from '../agent'
import { filesOf, writePrivately } from '../channels'
import { mapServers } from '../mcp'
import type { MockShell } from '../mocked'
import { HIDING, scriptCommands, windowsCommands } from '../script-commands'
import { makeHome, userFolders } from './home'
import { makeView } from './view'

const TAP = 'opencode-tap.mjs'

export interface Isolation {
  readonly wanted: Wanted
  /** Where the user's skills come from. */
  readonly skills: Record<'paths' | 'urls', string[]>
  /** The user's own, where their login is in it. */
  readonly database: string | null
  readonly shell?: MockShell | null | undefined
}

/**
 * Headless, a question would end the run with no reply, so all that is not allowed is denied. The last rule that matches
 * counts, and a key of the user's would keep its place. So `bash` is spelt `bash *`, which matches the same.
 */
function deniedHeadless({ hasNoTools, allowsCommands }: Wanted): Record<string, 'deny'> {
  const tools = ['external_directory', 'doom_loop', ...(allowsCommands ? [] : ['bash', 'webfetch', 'websearch'])]
  return Object.fromEntries((hasNoTools ? ['*'] : tools).map((tool) => [`${tool} *`, 'deny']))
}

export function environment(cli: Cli, isolation: Isolation, skill: StagedSkill, isHeadless: boolean): Launch['env'] {
  const { wanted, skills, database, shell } = isolation
  const { scratch } = skill
  for (const name of [TAP, 'opencode-answers.mjs', 'opencode-limits.mjs'])
    copyFileSync(join(RUNNERS, name), join(scratch, name))
  const mcp = mapServers(wanted.mcpServers, (server) =>
    'url' in server
      ? { type: 'remote', ...server }
      : { type: 'local', command: [server.command, ...server.args], environment: server.env },
  )
  const ours = {
    ...{ plugin: [pathToFileURL(join(scratch, TAP)).href], mcp },
    skills: { ...skills, paths: [...skills.paths, '.agents/skills'] },
    // A session that is shared would leave the machine.
    ...{ share: 'disabled', autoupdate: false },
  }
  const denied = isHeadless ? deniedHeadless(wanted) : {}
  const limits = {
    ...{ denied, hiding: HIDING, workspace: skill.workspace },
    commands: [...scriptCommands(skill), ...windowsCommands(skill), ...(shell?.commands ?? [])],
    isClean: wanted.kind === 'clean',
    servers: Object.keys(mcp),
  }
  // It would turn our plugin off. The view leaves out the user's.
  const { OPENCODE_PURE, OPENCODE_PERMISSION = '{}', ...inherited } = cli.env
  return {
    // Its runtime would keep a compiled copy of our plugin in the user's home.
    BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0',
    ...inherited,
    ...makeHome(cli.env, skill, database),
    ...makeView(cli.env, wanted, skill, ours),
    OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
    ...(limits.isClean && { OPENCODE_DISABLE_CLAUDE_CODE: '1' }),
    // These hold even if the plugin, which allows the scripts, does not run.
    OPENCODE_PERMISSION: JSON.stringify({ ...(parseJson(OPENCODE_PERMISSION) as object), ...denied }),
    SKILLWALK_LIMITS: writePrivately(scratch, 'limits.json', limits),
    SKILLWALK_SHELL_ENV: JSON.stringify(userFolders(cli.env)),
    ...(shell && { SKILLWALK_COMMAND_ENV: JSON.stringify(shell.variables) }),
    SKILLWALK_HOOKS: filesOf(skill).hooks,
  }
}
