// What a library's board samples for a skill: what `run --needed` would, on every target that lacks a result.
import { isStatedFor, type AgentId } from '../model/agent'
import type { Case } from '../model/case'
import { userCallsOf } from '../model/dialogue'
import type { DueSize } from '../model/library'
import { choiceOf, DEFAULT_SETUP } from '../model/plan'
import { sum } from '../model/statistics'
import { targetOf, type Target } from '../model/target'
import type { GateFacts } from './blocker'
import type { Gate } from './gate'
import { needsOf } from './needed'

/** Cases that lack a result on one target, or else on an agent, or else anywhere. */
export interface SamplesDue {
  readonly cases: readonly Case[]
  readonly target?: Target
  readonly agent?: AgentId
}

export function samplesDue(facts: GateFacts, { blockers }: Gate): SamplesDue[] {
  const { skill, declared, settings } = facts
  const gaps = blockers.flatMap(({ cause, ...blocker }) => (cause.code === 'gap' ? { ...blocker, ...cause.gap } : []))
  if (gaps.length === 0 || !skill.revision) return []
  const { casesOn } = needsOf(facts)
  function lackingOn(target: Target): Case[] {
    const ids = casesOn(target)
    return skill.cases.filter(({ id }) => ids.has(id))
  }
  const owed = gaps.filter(({ need }) => need === 'tried')
  const isOwedOn = (key: string, { id }: Case): boolean =>
    owed.some(({ target, caseIds }) => target?.key === key && caseIds.includes(id))

  const tried = [...new Map(owed.flatMap(({ target }) => (target ? [[target.key, target] as const] : []))).values()]
    .filter(({ agent }) => !isStatedFor(agent))
    .map((target) => ({ target, cases: lackingOn(target).filter((each) => isOwedOn(target.key, each)) }))
  function lackingFor(agent: AgentId): Case[] {
    const plain = targetOf({ agent: choiceOf(agent), setup: DEFAULT_SETUP }, [])
    return lackingOn(plain).filter((each) => !isOwedOn(plain.key, each))
  }
  const agents = settings.agents.filter((agent) => declared.every(({ target }) => target.agent !== agent))
  return [
    ...declared.map(({ target }) => ({ target, cases: lackingOn(target) })),
    ...tried,
    ...agents.map((agent) => ({ agent, cases: lackingFor(agent) })),
    // Any agent will do for these, so it does not matter which one is asked about.
    ...(declared.length + agents.length === 0 ? [{ cases: lackingFor('manual') }] : []),
  ].filter(({ cases }) => cases.length > 0)
}

export function dueSizeOf(due: readonly SamplesDue[]): DueSize {
  const all = due.flatMap(({ cases }) => cases)
  return { cases: new Set(all).size, attempts: all.length, userCalls: sum(all.map(userCallsOf)) }
}
