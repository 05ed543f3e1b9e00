/** The agents that Skillwalk has an adapter for. Only they give evidence, and only they can be sampled. */
export const CLI_AGENT_IDS = ['claude', 'codex', 'gemini', 'opencode'] as const

export type CliAgentId = (typeof CLI_AGENT_IDS)[number]

export const AGENT_IDS = [...CLI_AGENT_IDS, 'custom', 'manual'] as const

export type AgentId = (typeof AGENT_IDS)[number]

export const AGENT_NAMES: Record<AgentId, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
  custom: 'Custom',
  manual: 'Manual',
}

/** Whether the outcome is the tester's word. */
export function isStatedFor(agent: AgentId): boolean {
  return agent === 'custom' || agent === 'manual'
}
