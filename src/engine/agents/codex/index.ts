import { existsSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Refusal } from '../../../domain/model/problem'
import { isInside } from '../../paths'
import type { Agent, Cli, Launch, Request, Wanted } from '../agent'
import { filesOf, TAP } from '../channels'
import { mapServers, requiredAmong } from '../mcp'
import { pasted, refuseQuit } from '../prompts'
import { toml } from '../toml'
import { askServer } from './app-server'
import { borrowHome, emptyIndex, hookStatesIn, makeHome, MEMORY, userHome, type Config, type Home } from './home'
import { SessionReader } from './session'
import { profile } from './profile'

type Configs = Record<'all' | Request['mode'], Config>

const HOOKS: Config = { 'hooks.SessionStart': TAP, 'hooks.PermissionRequest': TAP }
/** Otherwise its terminal interface notes in the user's config.toml that it has shown these. */
const NO_NOTICES: Config = { 'tui.show_tooltips': false }
/** Under a .git it reads the folders above, and on Linux every Codex keeps a /tmp/.git while it runs a command. */
const NOTHING_ABOVE: Config = { project_root_markers: [] }

const NO_TOOLS: Config = {
  web_search: 'disabled',
  ...Object.fromEntries(
    ['shell_tool', 'unified_exec', 'multi_agent', 'apps', 'view_image', 'image_generation'].map((name) => [
      `features.${name}`,
      false,
    ]),
  ),
}

const overrides = (config: Config): string[] =>
  Object.entries(config).flatMap(([key, value]) => ['-c', `${key}=${toml(value)}`])
/** A leading space keeps `!` from running a shell command, and `/` one of Codex's own. */
const asText = (text: string): string => text.replace(/^(?=[!/])/, ' ')

/** Values go by the environment, since anyone on the machine can read a command line. */
function stagedServers({ mcpServers }: Wanted): { config: Record<string, Config>; env: Record<string, string> } {
  const env: Record<string, string> = {}
  const servers = mapServers(mcpServers, (server, name) => {
    const approved = { enabled: true, default_tools_approval_mode: 'approve' }
    if ('command' in server) {
      Object.assign(env, server.env)
      return { ...approved, command: server.command, args: server.args, env_vars: Object.keys(server.env) }
    }
    const headers = Object.entries(server.headers).map(([header, value], index) => {
      const variable = `SKILLWALK_${name.replaceAll('-', '_')}_TOKEN_${index}`
      env[variable] = value
      return [header, variable] as const
    })
    return { ...approved, url: server.url, env_http_headers: Object.fromEntries(headers) }
  })
  return { config: servers, env }
}

function launch(cli: Cli, wanted: Wanted, home: Home, configs: Configs, request: Request): Launch {
  const { skill, prompt } = request
  const reader = new SessionReader(cli, request, home.folder)
  const args = [
    ...[
      '--sandbox',
      wanted.hasNoTools ? 'read-only' : 'workspace-write',
      ...overrides({ ...configs.all, ...home.config }),
    ],
    ...(home.args ?? []),
    ...(wanted.hasNoTools ? overrides(NO_TOOLS) : []),
    ...(wanted.model ? ['--model', wanted.model] : []),
    ...(wanted.effort ? overrides({ model_reasoning_effort: wanted.effort }) : []),
    ...(wanted.kind === 'clean' ? ['--disable', 'plugins'] : []),
    ...(request.sendsDescriptions ? ['--disable', 'omit_skill_descriptions'] : []),
  ]
  const common = {
    env: { ...cli.env, ...stagedServers(wanted).env, CODEX_HOME: home.folder, SKILLWALK_HOOKS: filesOf(skill).hooks },
    read: () => reader.read(),
  }
  if (request.mode === 'live') {
    const trust = overrides({ ...configs.live, projects: { [skill.workspace]: { trust_level: 'trusted' } } })
    // With its daemon, Codex would outlive the terminal.
    const own = ['--no-daemon', '--no-alt-screen', '--ask-for-approval', 'on-request']
    return { ...common, args: [...own, ...args, ...trust, '--', asText(prompt)] }
  }
  const confined = overrides({
    ...configs.headless,
    approval_policy: 'never',
    'sandbox_workspace_write.network_access': wanted.allowsCommands,
    // The other attempts' workspaces are in the temporary folder.
    ...(!wanted.allowsCommands && {
      'sandbox_workspace_write.exclude_slash_tmp': true,
      'sandbox_workspace_write.exclude_tmpdir_env_var': true,
    }),
  })
  const headless = ['exec', '--json', '--skip-git-repo-check', ...args, ...confined]
  const resume: Launch['resume'] = (input) => ({ args: [...headless, 'resume', reader.thread ?? '', '-'], input })
  return { ...common, args: [...headless, '-'], input: prompt, conclude: () => reader.conclude(), resume }
}

export const agent: Omit<Agent, 'id'> = {
  command: 'codex',
  howToInstall: 'npm install -g @openai/codex',
  skillsFolder: '.agents/skills',
  ruleFile: profile.ruleFile,
  ancestorFiles: [],
  ...{ takesEffort: true, reportsCost: false, hidesInterrupt: false },

  async prepare(cli, wanted, skill, signal) {
    const isClean = wanted.kind === 'clean'
    const asked = makeHome(cli, wanted, skill)
    const answers = await askServer(
      cli,
      {
        args: overrides({ ...HOOKS, ...NOTHING_ABOVE, ...asked.config }),
        env: { ...cli.env, CODEX_HOME: asked.folder },
      },
      skill,
      signal,
    )
    const [{ skills, errors }] = answers['skills/list'].data
    const [{ hooks }] = answers['hooks/list'].data
    const outside = skills.filter(({ path }) => !isInside(path, skill.workspace))
    // The override replaces the user's own list, so what they turned off is repeated.
    const hidden = outside.filter(
      ({ name, scope, enabled }) => !enabled || name === skill.name || (isClean && scope !== 'system'),
    )
    const { config } = answers['config/read']
    // A login in the system's keyring is filed under the path of its home.
    const index = asked.hasLogin && config.cli_auth_credentials_store === 'file' ? null : emptyIndex(skill)
    const servers = Object.entries(config.mcp_servers ?? {})
    const theirs = servers.filter(([, { enabled }]) => enabled !== false).map(([name]) => name)
    const ours = hooks.filter(({ source }) => source === 'sessionFlags')
    const homeHooks = hooks.filter(({ key }) => key.startsWith(asked.folder))
    // It would ask about a hook that it does not trust, even one that is off.
    const theirHooksIn = (home: Home): Config =>
      isClean
        ? hookStatesIn(
            home,
            asked.folder,
            Object.fromEntries(
              homeHooks.map(({ key, currentHash }) => [key, { enabled: false, trusted_hash: currentHash }]),
            ),
          )
        : hookStatesIn(home, realpathSync(userHome(cli)), config.hooks.state)
    const turnedOff = isClean ? Object.fromEntries(theirs.map((name) => [name, { enabled: false }])) : {}
    const mcpServers = [...(isClean ? [] : theirs), ...Object.keys(wanted.mcpServers)]
    const staged = stagedServers(wanted).config
    // It says nothing of a server that fails to start, unless that is `required`. Then it refuses to begin.
    const required = requiredAmong(mcpServers, wanted.requiredServers)
    const configsFor = (theirHooks: Config): Configs => ({
      all: {
        // With no connection it would wait for ever, and live it would tell only its screen.
        'features.unbounded_connection_retries': false,
        ...NOTHING_ABOVE,
        'skills.config': hidden.map(({ path }) => ({ path, enabled: false })),
        mcp_servers: {
          ...turnedOff,
          ...staged,
          ...Object.fromEntries(required.map((name) => [name, { ...staged[name], required: true }])),
        },
      },
      // Trusting our hooks by their hashes saves nothing, and trusts no other.
      live: {
        ...HOOKS,
        ...NO_NOTICES,
        'hooks.state': {
          ...theirHooks,
          ...Object.fromEntries(ours.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }])),
        },
      },
      headless: { 'hooks.state': theirHooks },
    })
    const error = errors.find(({ path }) => dirname(path) === skill.folder)
    const memory = MEMORY.filter((file) => index && existsSync(join(userHome(cli), file)))
    const own = [
      ...memory.map((file) => `your ${file}`),
      ...(hooks.some((each) => each.source !== 'plugin' && ![...ours, ...homeHooks].includes(each))
        ? ['managed hooks']
        : []),
    ]
    return {
      lists: skills.some(({ path }) => dirname(path) === skill.folder) ? 'staged' : 'none',
      complaint: error && { message: `Codex cannot load ${skill.name}: ${error.message}.`, remedy: 'See Checks.' },
      // These say where a login is kept, and their `file` or `auto` would be masked as a credential.
      settings: { ...config, cli_auth_credentials_store: null, mcp_oauth_credentials_store: null },
      mcpServers,
      userSkills: outside.filter((each) => each.scope !== 'system' && !hidden.includes(each)).map(({ name }) => name),
      notHidden: ['Codex’s bundled skills', ...(isClean ? own : [])],
      launch(request) {
        if (request.mode === 'live' && ours.length === 0)
          throw new Refusal(
            'Hooks are turned off in Codex, and Skillwalk follows a live attempt by hooks.',
            'Take `hooks = false` out of its config.toml and start a new walkthrough, or sample instead.',
          )
        const home = index ? borrowHome(cli, request.skill, index) : makeHome(cli, wanted, request.skill)
        return launch(cli, wanted, home, configsFor(theirHooksIn(home)), request)
      },
    }
  },
  refuse: (text) => refuseQuit('Codex', text),
  explicit: (prompt, skillName) => `$${skillName} ${prompt}`,
  keysFor: (text) => [pasted(asText(text)), '\r'],
}
