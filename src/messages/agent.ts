import { AGENT_NAMES, builtInSkillsOf, CLI_AGENT_IDS, NOT_HIDDEN, type AgentId } from '../domain/model/agent'
import type { Wording } from '../domain/model/phrase'
import { phrase } from './phrase'
import { say, words } from './say'

/** A product's name is the same in every language. The custom and manual agents' names are translated. */
export function agentName(agent: AgentId): Wording {
  return agent === 'custom' || agent === 'manual' ? phrase(`agent-name.${agent}`) : AGENT_NAMES[agent]
}

export function agentLabel(agent: AgentId): string {
  return words(agentName(agent))
}

export function notHiddenLabel(stored: string): string {
  const agent = CLI_AGENT_IDS.find((id) => builtInSkillsOf(id) === stored)
  if (agent) return say('not-hidden.built-in', { name: AGENT_NAMES[agent] })
  const known = (Object.keys(NOT_HIDDEN) as (keyof typeof NOT_HIDDEN)[]).find((key) => NOT_HIDDEN[key] === stored)
  return known ? say(`not-hidden.${known}`) : stored
}
