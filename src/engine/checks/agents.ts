import type { Loading } from '../../domain/model/loading'
import { codeOf } from '../../messages/json'
import type { Code } from '../../messages/code'
import { allOf, type Values } from '../../messages/phrase'
import { loadingsOf } from '../agents/loading'
import type { Subject } from './rule'

/** Whether the author has said that the skill must work on one of these agents. */
export function hasTarget(
  { settings: { targets, gate } }: Subject,
  agents: readonly Pick<Loading, 'agent'>[],
): boolean {
  const declared: readonly string[] = [...targets.map(({ agent }) => agent), ...gate.agents]
  return agents.some(({ agent }) => declared.includes(agent))
}

export function droppedFor(skill: Subject, code: Code): Loading[] {
  return loadingsOf(skill).filter(({ result, reason }) => result === 'dropped' && codeOf(reason) === code)
}

/** For a message that names them. */
export function named(agents: readonly Pick<Loading, 'name'>[]): Values {
  return { agents: allOf(agents.map(({ name }) => name)), count: agents.length }
}
