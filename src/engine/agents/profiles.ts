import { AGENT_NAMES, CLI_AGENT_IDS, type CliAgentId } from '../../domain/model/agent'
import type { Profile } from './profile'

/** One file of each agent's folder, in the order of the list of agents. */
export function ofEachAgent<Part>(found: Record<string, Part>, file: string): (Part & { readonly id: CliAgentId })[] {
  return CLI_AGENT_IDS.map((id) => {
    const part = found[`./${id}/${file}`]
    // Not translated: only a developer who adds an agent sees it.
    if (!part) throw new Error(`The agent ${id} needs engine/agents/${id}/${file}.`)
    return { ...part, id }
  })
}

export const PROFILES = ofEachAgent(
  import.meta.glob<Profile>('./*/profile.ts', { eager: true, import: 'profile' }),
  'profile.ts',
).map((profile) => ({ ...profile, name: AGENT_NAMES[profile.id] }))
