/** The agents that have a folder in engine/agents, by its name. Only they give evidence, and only they can be sampled. */
const CLI_AGENTS = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
}

export type CliAgentId = keyof typeof CLI_AGENTS

export const CLI_AGENT_IDS = Object.keys(CLI_AGENTS) as readonly CliAgentId[]

export const AGENT_IDS = [...CLI_AGENT_IDS, 'custom', 'manual'] as const

export type AgentId = (typeof AGENT_IDS)[number]

/** In English. To show a name that may be `custom` or `manual`, use `agentName` or `agentLabel` in messages/agent.ts. */
// Not translated: these are product names, apart from the two that `agentName` translates.
export const AGENT_NAMES: Record<AgentId, string> = { ...CLI_AGENTS, custom: 'Custom', manual: 'Manual' }

/** What `Setup.notHidden` can list besides the names of skills and plugins. Show an entry with `notHiddenLabel`. */
// Not translated: these are stored, and compared with those of earlier runs.
export const NOT_HIDDEN = {
  'claude-skills': 'Claude Code’s bundled skills',
  'codex-skills': 'Codex’s bundled skills',
  'gemini-skills': 'Gemini CLI’s built-in skills',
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

/** Whether the tester reports the outcome, because Skillwalk cannot observe it. */
export function isStatedFor(agent: AgentId): boolean {
  return agent === 'custom' || agent === 'manual'
}
