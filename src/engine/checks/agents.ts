import type { Loading } from '../../domain/model/loading'
import { codeOf } from '../../messages/json'
import type { Code } from '../../messages/code'
import { allOf, type Values } from '../../messages/phrase'
import { loadingsOf } from '../agents/loading'
import type { Subject } from './rule'

/** The agents that the author has said the skill must work on. */
export const targetAgents = ({ settings: { targets, gate } }: Subject): string[] => [
  ...targets.map(({ agent }) => agent),
  ...gate.agents,
]

export function hasTarget(skill: Subject, agents: readonly Pick<Loading, 'agent'>[]): boolean {
  return agents.some(({ agent }) => targetAgents(skill).includes(agent))
}

export function droppedFor(skill: Subject, code: Code): Loading[] {
  return loadingsOf(skill).filter(({ result, reason }) => result === 'dropped' && codeOf(reason) === code)
}

/** For a message that names them. */
export function named(agents: readonly Pick<Loading, 'name'>[]): Values {
  return { agents: allOf(agents.map(({ name }) => name)), count: agents.length }
}
