import type { AgentStatus } from '.'

/** As every list has them. `broken` ones are on this machine but cannot be run. */
export function groupAgents(agents: readonly AgentStatus[]): Record<'usable' | 'broken' | 'missing', AgentStatus[]> {
  return {
    usable: agents.filter(({ problem }) => !problem),
    broken: agents.filter(({ problem, path }) => problem && path !== null),
    missing: agents.filter(({ problem, path }) => problem && path === null),
  }
}
