import { join } from 'node:path'
import { z } from 'zod'
import { Refusal } from '../../../domain/model/problem'
import { ancestorsOf } from '../../paths'
import type { Cli, Place, Request, StagedSkill, Wanted } from '../agent'
import type { Question } from '../ask'
import { filesOf, TAP, writePrivately } from '../channels'
import { mapServers } from '../mcp'
import { scriptCommands } from '../script-commands'
import { installedSkills, readUserSettings } from '../user-files'
import { configFolder, consoleKey, makeHome } from './home'

/** What `--setting-sources project` would drop, and the user's login, provider or choice of model needs. */
const PASSED_ON = [
  ...['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'forceLoginMethod'],
  ...['forceLoginOrgUUID', 'model', 'modelOverrides', 'effortLevel', 'alwaysThinkingEnabled', 'language'],
]
/** Each of these comes before a Console login. */
const OTHER_LOGINS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN']
const HOOKS = { live: ['SessionStart', 'PermissionRequest', 'Stop'], headless: ['SessionStart'] }
const MEMORY = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/CLAUDE.md', '.claude/rules/**']
/** Set when Skillwalk was itself started from inside Claude Code. The agent would take itself for a child session. */
const PARENT_SESSION = /^(CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|SESSION_ID|CHILD_SESSION|SSE_PORT)|CLAUDE_PROJECT_DIR)$/

const UserSettings = z.looseObject({
  env: z.record(z.string(), z.coerce.string()).default({}),
  permissions: z.object({ deny: z.array(z.string()).default([]) }).default({ deny: [] }),
})

export function userSettings(env: Cli['env']): z.infer<typeof UserSettings> {
  return readUserSettings(join(configFolder(env), 'settings.json'), UserSettings)
}

export function userSkills(cli: Cli, name: string): ReturnType<typeof installedSkills> {
  return installedSkills([join(configFolder(cli.env), 'skills')], name)
}

/** What a headless agent may do unasked. Edits inside the workspace come with its permission mode. */
function allowed({ allowsCommands, mcpServers }: Wanted, skill: StagedSkill): string[] {
  const commands = allowsCommands
    ? ['Bash', 'WebFetch', 'WebSearch']
    : scriptCommands(skill).flatMap((command) => [`Bash(${command})`, `Bash(${command} *)`])
  return ['Skill', ...Object.keys(mcpServers).map((name) => `mcp__${name}`), ...commands]
}

/** `clean` is the user's login and model, with none of their skills, memory, hooks or MCP servers. */
export function isolate(cli: Cli, wanted: Wanted, place: Place, request?: Request): Question {
  const { scratch } = place
  const isClean = wanted.kind === 'clean'
  const isHeadless = request?.mode === 'headless'
  const user = userSettings(cli.env)
  if (!isClean && user.disableAllHooks === true) {
    throw new Refusal(
      'Your Claude Code settings have `disableAllHooks`, and Skillwalk follows an attempt by hooks.',
      'Use the clean set-up, or take that setting out.',
    )
  }
  const settings = {
    ...Object.fromEntries(PASSED_ON.map((key) => [key, user[key]])),
    // What the user forbids stays forbidden. In `clean`, what they allow is asked for, as it would be of a new user.
    permissions: { ...user.permissions, allow: isHeadless ? allowed(wanted, request.skill) : [] },
    hooks: Object.fromEntries(HOOKS[request?.mode ?? 'live'].map((name) => [name, TAP])),
    // Its terminal interface would make itself the desktop's handler for its links.
    disableDeepLinkRegistration: 'disable',
    claudeMdExcludes: ancestorsOf(scratch).flatMap((above) => MEMORY.map((file) => join(above, file))),
    // Where the system has no sandbox to offer, only the allowed commands run.
    ...(isHeadless &&
      !wanted.allowsCommands && {
        sandbox: { enabled: true, failIfUnavailable: false, allowUnsandboxedCommands: false },
      }),
  }
  const mcpServers = mapServers(wanted.mcpServers, (server) => ('url' in server ? { type: 'http', ...server } : server))
  const hasServers = Object.keys(mcpServers).length > 0
  const args = [
    ...(hasServers ? ['--mcp-config', writePrivately(scratch, 'mcp.json', { mcpServers })] : []),
    ...(isClean ? ['--setting-sources', 'project', '--strict-mcp-config'] : []),
    ...['--settings', writePrivately(scratch, 'settings.json', settings)],
    ...(wanted.hasNoTools ? ['--tools='] : []),
    ...(wanted.model ? ['--model', wanted.model] : []),
    ...(wanted.effort ? ['--effort', wanted.effort] : []),
  ]
  const hasOtherLogin = user.apiKeyHelper || OTHER_LOGINS.some((name) => user.env[name] ?? cli.env[name])
  const env = {
    // Its default is ten retries over three minutes. Five take 15 seconds.
    CLAUDE_CODE_MAX_RETRIES: '5',
    // Its largest models give up at the third overload, which would otherwise come within two seconds.
    CLAUDE_CODE_OVERLOADED_RETRY_BASE_DELAY_MS: '3000',
    ...Object.fromEntries(Object.entries(cli.env).filter(([name]) => !PARENT_SESSION.test(name))),
    // Keys stay in the environment, and so off the disk.
    ...user.env,
    ...(!hasOtherLogin && consoleKey(cli.env)),
    ...makeHome(cli.env, wanted, place),
    ...(isClean && !wanted.rule && { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1' }),
    // Past its budget for the list, it sends names alone.
    ...(request?.sendsDescriptions && { SLASH_COMMAND_TOOL_CHAR_BUDGET: '1000000' }),
    // The plain screen keeps scrollback and lets the mouse select text.
    CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN: '1',
    SKILLWALK_HOOKS: filesOf(place).hooks,
  }
  return { args, env }
}
