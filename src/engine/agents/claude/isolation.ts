import { join } from 'node:path'
import { ancestorsOf } from '../../paths'
import type { Environment } from '../../process/environment'
import { findProgram } from '../../process/programs'
import type { Cli, Place, Request, StagedSkill, Wanted } from '../agent'
import type { Question } from '../ask'
import { filesOf, TAP, writePrivately } from '../channels'
import { mapServers } from '../mcp'
import { answerFiles } from '../question-tool'
import { scriptCommands, windowsCommands } from '../script-commands'
import { answerHooks } from './answers'
import { consoleKey, copyMemory, makeHome, makeStandIn } from './home'
import { mockRules, mockVariables, serversBesideMocks } from './mocks'
import type { Namesakes } from './namesakes'
import { userSettings, type UserSettings } from './settings'

/** Each of these comes before a Console login. */
const OTHER_LOGINS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN']
const HOOKS = ['SessionStart', 'PermissionRequest', 'Stop']
const SHELLS = ['Bash', 'PowerShell']
const MEMORY = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/CLAUDE.md', '.claude/rules/**']
/** Set when Skillwalk was itself started from inside Claude Code. The agent would take itself for a child session. */
const PARENT_SESSION = /^(CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|SESSION_ID|CHILD_SESSION|SSE_PORT)|CLAUDE_PROJECT_DIR)$/
/** With this it writes no transcript. An attempt's goes with its workspace anyway. */
const NO_HISTORY = 'CLAUDE_CODE_SKIP_PROMPT_HISTORY'

export interface Isolation extends Wanted {
  readonly namesakes: Namesakes
}

/** An attempt's request, or less for a start that takes no prompt. */
type Use = Partial<Request>

/** What a headless agent may do unasked. Edits inside the workspace come with its permission mode. */
export function allowed({ allowsCommands, mcpServers }: Wanted, skill: StagedSkill): string[] {
  const scripts = [...scriptCommands(skill), ...windowsCommands(skill)]
  // A last ` *` stands for no arguments too.
  const commands = allowsCommands
    ? [...SHELLS, 'WebFetch', 'WebSearch']
    : SHELLS.flatMap((shell) => scripts.map((command) => `${shell}(${command} *)`))
  return ['Skill', ...Object.keys(mcpServers).map((name) => `mcp__${name}`), ...commands]
}

/**
 * Elsewhere only the allowed commands run. To ask for one all the same would have it refuse every PowerShell command on
 * Windows, and make its mount points in the user's home on Linux.
 */
function hasSandbox(env: Environment): boolean {
  if (process.platform !== 'linux') return process.platform === 'darwin'
  return ['bwrap', 'socat'].every((program) => findProgram(program, env))
}

function sandboxBeside(
  { sandbox, permissions }: UserSettings,
  { plugin }: Partial<StagedSkill> = {},
): { filesystem?: object } {
  return {
    // Its hooks run outside the sandbox.
    ...(plugin && { filesystem: { denyWrite: [plugin.folder] } }),
    ...{ enabled: true, allowUnsandboxedCommands: false },
    ...(sandbox.enabled !== true && { failIfUnavailable: false }),
    // It would pass over a rule to ask about every command.
    ...(permissions.ask?.some((rule) => /^Bash(\(\*?\))?$/.test(rule)) && { autoAllowBashIfSandboxed: false }),
  }
}

/** What goes over the user's settings. Claude Code adds lists, such as rules and hooks, to theirs. */
function overrides(
  cli: Cli,
  user: UserSettings,
  wanted: Isolation,
  place: Place,
  { mode, skill, hasAnswers, mocks }: Use,
): object {
  const taps = mode === 'live' && Object.fromEntries(HOOKS.map((name) => [name, TAP]))
  const isClean = wanted.kind === 'clean'
  const { plugins, isSynced } = wanted.namesakes
  const allow = [...(mode === 'headless' && skill ? allowed(wanted, skill) : []), ...mockRules(mocks)]
  const isConfined = mode === 'headless' && !wanted.allowsCommands && hasSandbox(cli.env)
  const sandbox = isConfined ? sandboxBeside(user, skill) : {}
  // The user's own sandbox needs it too.
  const mailbox = mocks?.shell && { filesystem: { ...sandbox.filesystem, allowWrite: [mocks.shell.mailbox] } }
  return {
    // Its terminal interface would make itself the desktop's handler for its links.
    disableDeepLinkRegistration: 'disable',
    // Either would put the attempt among the sessions of the user's account.
    ...{ autoUploadSessions: false, remoteControlAtStartup: false },
    claudeMdExcludes: ancestorsOf(place.scratch).flatMap((above) => MEMORY.map((file) => join(above, file))),
    ...((isClean || isSynced) && { syncClaudeAiSkills: false }),
    ...(isClean && { syncClaudeAiPlugins: false, disableClaudeAiConnectors: true }),
    ...(!isClean &&
      user.autoMemoryDirectory && { autoMemoryDirectory: copyMemory(cli.env, user.autoMemoryDirectory, place) }),
    enabledPlugins: Object.fromEntries(plugins.map(({ source }) => [source, false])),
    pluginConfigs: Object.fromEntries(
      plugins.map(({ name, source }) => [`${name}@inline`, user.pluginConfigs?.[source]]),
    ),
    ...(mode === 'live' && { disableAllHooks: false }),
    ...((taps || hasAnswers) && { hooks: { ...taps, ...(hasAnswers && answerHooks()) } }),
    ...(allow.length > 0 && { permissions: { allow } }),
    ...((isConfined || mailbox) && { sandbox: { ...sandbox, ...mailbox } }),
  }
}

function inherited({ env }: Cli, user: UserSettings, isClean: boolean): Environment {
  const isDropped = (name: string): boolean =>
    PARENT_SESSION.test(name) || name === NO_HISTORY || (isClean && name === 'CLAUDE_CODE_PLUGIN_DIRS')
  const all = { ...env, ...user.env }
  const hasOtherLogin = user.apiKeyHelper || OTHER_LOGINS.some((name) => all[name])
  return {
    ...Object.fromEntries(Object.entries(all).filter(([name]) => !isDropped(name))),
    ...(!hasOtherLogin && consoleKey(env)),
  }
}

/** `clean` is the user's login, model and guards, with none of their skills, memory, hooks or connectors. */
export function isolate(cli: Cli, wanted: Isolation, place: Place & Pick<StagedSkill, 'plugin'>, use: Use): Question {
  const { scratch } = place
  const { namesakes } = wanted
  const isClean = wanted.kind === 'clean'
  const user = userSettings(cli.env)
  const env = {
    // Its default is ten retries over three minutes. Five take 15 seconds.
    CLAUDE_CODE_MAX_RETRIES: '5',
    // Its largest models give up at the third overload, which would otherwise come within two seconds.
    CLAUDE_CODE_OVERLOADED_RETRY_BASE_DELAY_MS: '3000',
    ...inherited(cli, user, isClean),
    ...makeHome(cli.env, wanted, place, namesakes),
    ...(isClean && !wanted.rule && { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1' }),
    // Past its budget for the list, it sends names alone.
    ...(use.sendsDescriptions && { SLASH_COMMAND_TOOL_CHAR_BUDGET: '1000000' }),
    // The plain screen keeps scrollback and lets the mouse select text.
    CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN: '1',
    // It would replace itself, or the user's plugins, between two attempts of a run.
    DISABLE_AUTOUPDATER: '1',
    SKILLWALK_HOOKS: filesOf(place).hooks,
    ...mockVariables(use.mocks, place, { ...cli.env, ...user.env }),
    ...(use.hasAnswers && { SKILLWALK_ANSWERS: answerFiles(place) }),
  }
  const theirs = serversBesideMocks(cli.env, wanted)
  const staged = mapServers(wanted.mcpServers, (server) => ('url' in server ? { type: 'http', ...server } : server))
  const mcpServers = { ...theirs, ...staged }
  const hasServers = Object.keys(mcpServers).length > 0
  const args = [
    ...(hasServers ? ['--mcp-config', writePrivately(scratch, 'mcp.json', { mcpServers })] : []),
    ...namesakes.plugins
      .filter(({ name }) => name !== place.plugin?.name)
      .flatMap((plugin) => ['--plugin-dir', makeStandIn(plugin, namesakes, place)]),
    ...(place.plugin ? ['--plugin-dir', place.plugin.folder] : []),
    ...(isClean ? ['--setting-sources', 'user,project', '--strict-mcp-config', '--no-chrome'] : []),
    ...(theirs ? ['--strict-mcp-config'] : []),
    ...['--settings', writePrivately(scratch, 'settings.json', overrides(cli, user, wanted, place, use))],
    ...(wanted.hasNoTools ? ['--tools='] : []),
    ...(wanted.model ? ['--model', wanted.model] : []),
    ...(wanted.effort ? ['--effort', wanted.effort] : []),
  ]
  return { args, env }
}
