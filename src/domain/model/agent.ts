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

export const AGENT_NAMES: Record<AgentId, string> = { ...CLI_AGENTS, custom: 'Custom', manual: 'Manual' }

/** Whether the outcome is the tester's word. */
export function isStatedFor(agent: AgentId): boolean {
  return agent === 'custom' || agent === 'manual'
}
