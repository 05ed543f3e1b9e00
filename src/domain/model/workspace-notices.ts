import type { AgentId } from './agent'
import type { Case } from './case'
import type { SetupChoice } from './plan'
import { filesOf, workspaceFor, type Workspace } from './workspace'

export type WorkspaceNotice =
  'by-hand' | 'no-plugin' | 'plugin-hooks' | 'plugin-servers' | 'git-read-only' | 'git-asks' | 'git-blocked'

/** Each one that these cases are run in. */
export function workspacesOf(skill: {
  readonly workspace?: Workspace | undefined
  readonly cases: readonly Case[]
}): Workspace[] {
  return [...new Set(skill.cases.flatMap((each) => workspaceFor(skill.workspace, each.workspace) ?? []))]
}

export const loadsPlugins = (agent: AgentId): boolean => agent === 'claude'

/** What a tester should know of these workspaces before an agent starts in them. */
export function noticesOf(
  workspaces: readonly Workspace[],
  agent: AgentId,
  { kind, allowsCommands, isLive }: Pick<SetupChoice, 'kind' | 'allowsCommands'> & { readonly isLive: boolean },
): WorkspaceNotice[] {
  if (agent === 'manual') return workspaces.length > 0 ? ['by-hand'] : []
  const hasGit = workspaces.some(({ written }) => written.git)
  const hasPlugin = workspaces.some(({ written }) => written.plugin)
  const pluginHas = (name: RegExp): boolean =>
    loadsPlugins(agent) && workspaces.some((each) => filesOf(each, 'plugin').some((file) => name.test(file.name)))
  const all: [WorkspaceNotice, boolean][] = [
    ['no-plugin', hasPlugin && !loadsPlugins(agent)],
    ['plugin-hooks', pluginHas(/^(\.\.\/)+hooks\//)],
    ['plugin-servers', kind === 'clean' && pluginHas(/^(\.\.\/)+\.mcp\.json$/)],
    ['git-asks', hasGit && isLive && agent === 'codex'],
    [agent === 'codex' ? 'git-read-only' : 'git-blocked', hasGit && !isLive && !allowsCommands],
  ]
  return all.flatMap(([notice, applies]) => (applies ? [notice] : []))
}
