import type { AgentId } from '../domain/model/agent'
import type { Problem } from '../domain/model/problem'
import type { Workspace } from '../domain/model/workspace'
import { noticesOf } from '../domain/model/workspace-notices'
import { agentName } from './agent'
import { problem } from './phrase'

/** What to tell a tester before these agents start. */
export function workspaceNotices(
  workspaces: readonly Workspace[],
  agents: readonly AgentId[],
  setup: Parameters<typeof noticesOf>[2],
): Problem[] {
  return agents.flatMap((agent) =>
    noticesOf(workspaces, agent, setup).map((notice) =>
      problem(`workspaces.notice.${notice}`, { name: agentName(agent) }),
    ),
  )
}
