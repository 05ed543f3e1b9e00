import { abilitiesOf, type AgentId } from './agent'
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

export type WorkspaceTraits = readonly ('git' | 'plugin' | 'hooks' | 'servers')[]

export function workspaceTraitsOf(workspaces: readonly Workspace[]): WorkspaceTraits {
  const pluginHas = (name: RegExp): boolean =>
    workspaces.some((each) => filesOf(each, 'plugin').some((file) => name.test(file.name)))
  const all: [WorkspaceTraits[number], boolean][] = [
    ['git', workspaces.some(({ written }) => written.git)],
    ['plugin', workspaces.some(({ written }) => written.plugin)],
    ['hooks', pluginHas(/^(\.\.\/)+hooks\//)],
    ['servers', pluginHas(/^(\.\.\/)+\.mcp\.json$/)],
  ]
  return all.flatMap(([trait, applies]) => (applies ? [trait] : []))
}

/** What a tester should know of such workspaces before an agent starts in them. */
export function noticesOf(
  traits: WorkspaceTraits,
  agent: AgentId,
  { kind, allowsCommands, isLive }: Pick<SetupChoice, 'kind' | 'allowsCommands'> & { readonly isLive: boolean },
): WorkspaceNotice[] {
  if (agent === 'manual') return ['by-hand']
  const hasGit = traits.includes('git')
  const { loadsPlugins = false, guardsGit = false } = abilitiesOf(agent)
  const all: [WorkspaceNotice, boolean][] = [
    ['no-plugin', traits.includes('plugin') && !loadsPlugins],
    ['plugin-hooks', traits.includes('hooks') && loadsPlugins],
    ['plugin-servers', kind === 'clean' && traits.includes('servers') && loadsPlugins],
    ['git-asks', hasGit && isLive && guardsGit],
    [guardsGit ? 'git-read-only' : 'git-blocked', hasGit && !isLive && !allowsCommands],
  ]
  return all.flatMap(([notice, applies]) => (applies ? [notice] : []))
}
