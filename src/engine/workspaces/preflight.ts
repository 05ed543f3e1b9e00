import type { Plan } from '../../domain/model/plan'
import { abilitiesOf, AGENT_NAMES } from '../../domain/model/agent'
import { workspacesOf } from '../../domain/model/workspace-notices'
import { refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import type { Testable } from '../skills/content'
import { gitIn } from './git'

/** Refuses a run whose workspaces this machine or these agents cannot have, before anything is stored or spent. */
export async function checkWorkspaces(
  { skill }: Testable,
  { agents, setup }: Pick<Plan, 'agents' | 'setup'>,
  env: Environment,
): Promise<void> {
  const started = agents.map(({ agent }) => agent).filter((agent) => agent !== 'manual')
  const written = started.length > 0 ? workspacesOf(skill).map((each) => each.written) : []
  const unable = started.find((agent) => !abilitiesOf(agent).loadsPlugins)
  if (unable && skill.workspace?.written.plugin) throw refusal('workspaces.no-plugin', { name: AGENT_NAMES[unable] })
  if (written.some(({ git }) => git)) gitIn(env)
  if (written.some((each) => each.setup))
    await (await import('./setup-command')).unconfinedBy(env, setup.allowsUnconfined)
}
