// What of the user's set-up an attempt gets.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { StagedSkill, Wanted } from '../agent'
import { mapServers, requiredAmong } from '../mcp'
import { pathWithin } from '../spelling'
import type { Answers } from './app-server'
import { layered, mapValues, tableAt, type Config } from './config'

type Skill = Answers['skills/list']['data'][0]['skills'][number]

/** `apps` are the connectors of a ChatGPT account, to mail and files. Plugins bring skills, servers and hooks. */
const NOT_IN_CLEAN = ['apps', 'plugins', 'browser_use', 'computer_use']
const TOOLS = ['shell_tool', 'unified_exec', 'multi_agent', 'apps', 'view_image', 'image_generation']
/** Where the user has set a feature by its earlier name, that would win. */
const EARLIER_NAMES: Readonly<Record<string, string>> = { apps: 'connectors', memories: 'memory_tool' }

function turnedOff(features: readonly string[], theirs: Config): Config {
  const earlier = features
    .flatMap((name) => EARLIER_NAMES[name] ?? [])
    .filter((name) => name in tableAt(theirs, 'features'))
  return { features: Object.fromEntries([...features, ...earlier].map((name) => [name, false])) }
}

/** The settings that need no word from Codex, and so hold while it is asked too. */
export function isolation(theirs: Config, { kind, hasNoTools }: Wanted): Config {
  return layered(
    // With an empty database it would work the user's memories over, at their cost.
    turnedOff(['memories'], theirs),
    // With no connection it would wait for ever, and live it would tell only its screen.
    turnedOff(['unbounded_connection_retries'], theirs),
    // Under a .git it reads the folders above, and on Linux every Codex keeps a /tmp/.git while it runs a command.
    { project_root_markers: [] },
    kind === 'clean' ? { ...turnedOff(NOT_IN_CLEAN, theirs), notify: [], developer_instructions: '' } : {},
    hasNoTools ? { ...turnedOff(TOOLS, theirs), web_search: 'disabled' } : {},
  )
}

/** Codex cannot read its memories without rewriting them, so the summary that it would send goes as an instruction. */
export function remembered(theirs: Config, home: string): Config {
  const { memories, memory_tool: earlier = memories } = tableAt(theirs, 'features')
  const summary = join(home, 'memories', 'memory_summary.md')
  if (earlier !== true || tableAt(theirs, 'memories').use_memories === false || !existsSync(summary)) return {}
  // Not translated: instructions for the model.
  const parts = [
    typeof theirs.developer_instructions === 'string' ? theirs.developer_instructions : [],
    `## Memory\nThis sums up your memories of earlier work. The rest is in ${join(home, 'memories')}.`,
    readFileSync(summary, 'utf8'),
  ]
  return { developer_instructions: parts.flat().join('\n\n') }
}

/** Which of the skills that Codex has found it is to offer, and the names of the user's among those. */
export function chooseSkills(
  skills: readonly Skill[],
  { name: tested, workspace }: StagedSkill,
  isClean: boolean,
): { userSkills: string[]; configFor(workspace: string): Config } {
  const staged = skills.flatMap(({ path }) => pathWithin(workspace, path) ?? [])
  const outside = skills.filter(({ path }) => pathWithin(workspace, path) === null)
  // A plugin's skill is named `plugin:skill`. Our list may replace the user's, so what they turned off is repeated.
  const hidden = outside.filter(
    ({ name, scope, enabled }) => !enabled || name.split(':').at(-1) === tested || (isClean && scope !== 'system'),
  )
  return {
    userSkills: outside.filter((each) => each.scope !== 'system' && !hidden.includes(each)).map(({ name }) => name),
    configFor: (own) => ({
      skills: {
        config: [
          ...hidden.map(({ path }) => ({ path, enabled: false })),
          // An author may have turned their installed copy off by its name, which is the staged one's too.
          ...staged.map((path) => ({ path: join(own, path), enabled: true })),
        ],
      },
    }),
  }
}

/** The MCP servers of an attempt. Their values go by the environment, so that no file holds them. */
export function chooseServers(
  theirs: Config,
  wanted: Wanted,
): { names: string[]; config: Config; env: Record<string, string> } {
  const isClean = wanted.kind === 'clean'
  const all = tableAt(theirs, 'mcp_servers')
  const own = Object.keys(all).filter((name) => tableAt(all, name).enabled !== false)
  const env: Record<string, string> = {}
  const staged = mapServers(wanted.mcpServers, (server, name) => {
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
  const names = [...(isClean ? [] : own), ...Object.keys(staged)]
  // It says nothing of a server that fails to start, unless that is `required`. Then it refuses to begin.
  const required = requiredAmong(names, wanted.requiredServers).map((name) => [name, { required: true }] as const)
  const off = isClean ? mapValues(all, () => ({ enabled: false })) : {}
  return { names, env, config: { mcp_servers: layered(off, staged, Object.fromEntries(required)) } }
}
