export type Mode = 'live' | 'headless'

/** What the screens must know of an agent before it runs. All else is in its folder. */
interface Abilities {
  /** Where it offers the model a question tool. docs/conversations.md has what was observed. */
  readonly asksIn: readonly Mode[]
  /** Which remembered commands it can be launched with. A `simple` one has no `&&`, pipe or redirection. */
  readonly grants: 'any' | 'simple' | 'none'
  readonly loadsPlugins?: true
  /** Its sandbox runs git, but lets nothing write to `.git`. */
  readonly guardsGit?: true
}

/** The agents that have a folder in engine/agents, by its name. Only they give evidence, and only they can be sampled. */
const CLI_AGENTS = {
  claude: { name: 'Claude Code', asksIn: ['live', 'headless'], grants: 'any', loadsPlugins: true },
  codex: { name: 'Codex', asksIn: ['live'], grants: 'any', guardsGit: true },
  gemini: { name: 'Gemini CLI', asksIn: ['live'], grants: 'simple' },
  opencode: { name: 'OpenCode', asksIn: ['live', 'headless'], grants: 'any' },
  reasonix: { name: 'Reasonix', asksIn: ['live'], grants: 'simple' },
  qwen: { name: 'Qwen Code', asksIn: ['live'], grants: 'any' },
  kimi: { name: 'Kimi Code', asksIn: ['live'], grants: 'any' },
  copilot: { name: 'Copilot CLI', asksIn: ['live'], grants: 'any' },
} satisfies Record<string, Abilities & { name: string }>

export type CliAgentId = keyof typeof CLI_AGENTS

export const CLI_AGENT_IDS = Object.keys(CLI_AGENTS) as readonly CliAgentId[]

export const AGENT_IDS = [...CLI_AGENT_IDS, 'custom', 'manual'] as const

export type AgentId = (typeof AGENT_IDS)[number]

/** In English. To show a name that may be `custom` or `manual`, use `agentName` or `agentLabel` in messages/agent.ts. */
// Not translated: these are product names, apart from the two that `agentName` translates.
export const AGENT_NAMES = {
  ...Object.fromEntries(CLI_AGENT_IDS.map((id) => [id, CLI_AGENTS[id].name])),
  ...{ custom: 'Custom', manual: 'Manual' },
} as Record<AgentId, string>

/** With a manual or custom agent, the tester answers its questions. */
export function abilitiesOf(agent: AgentId): Abilities {
  return isStatedFor(agent) ? { asksIn: ['live', 'headless'], grants: 'none' } : CLI_AGENTS[agent]
}

/** What `Setup.notHidden` can list besides the names of skills and plugins. Show an entry with `notHiddenLabel`. */
// Not translated: these are stored, and compared with those of earlier runs.
export const NOT_HIDDEN = {
  'claude-skills': 'Claude Code’s bundled skills',
  'codex-skills': 'Codex’s bundled skills',
  'opencode-skill': 'OpenCode’s built-in skill',
  custom: 'whatever the command itself loads',
  memory: 'your AGENTS.md',
  'memory-override': 'your AGENTS.override.md',
  'allow-rules': 'your allow rules',
  'subagent-roles': 'your subagent roles',
  'instructions-file': 'your model_instructions_file',
  'managed-hooks': 'managed hooks',
  'read-only': 'your read-only sandbox',
}

/** An entry of `Setup.notHidden`. */
// Not translated: it is stored, and compared with those of earlier runs.
export const builtInSkillsOf = (agent: CliAgentId): string => `${AGENT_NAMES[agent]}’s built-in skills`

/** Whether the tester reports the outcome, because Skillwalk cannot observe it. */
export function isStatedFor(agent: AgentId): agent is 'custom' | 'manual' {
  return agent === 'custom' || agent === 'manual'
}
