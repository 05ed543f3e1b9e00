// What a library's board picks from a skill's release. Nothing here decides whether it is ready.
import { isStatedFor } from '../model/agent'
import type { NextStep, Readiness } from '../model/library'
import type { Target } from '../model/target'
import type { Blocker } from './blocker'
import type { Gate } from './gate'

const BY_KIND: Record<Blocker['kind'], Readiness> = {
  failed: 'blocked',
  'not-measured': 'blocked',
  stale: 'stale',
  'never-run': 'untested',
}

/** A skill that is not ready is named after its most urgent blocker, which the gate lists first. */
export function readinessOf({ blockers: [first], signOff }: Gate): Readiness {
  return first ? BY_KIND[first.kind] : signOff ? 'signed-off' : 'ready'
}

/** A result that no sampling can give. A failure is not among these: it needs a fix first. */
function needsPerson({ cause }: Blocker): boolean {
  if (cause.code !== 'gap') return false
  const { need, state, agent } = cause.gap
  return need === 'review' || state === 'not-judged' || (need !== 'any' && agent !== null && isStatedFor(agent))
}

/** The cases that wait for a person, and the target on which the first of them must be seen. Null for any that counts. */
export function walkDue({ blockers }: Gate): { readonly caseIds: string[]; readonly target: Target | null } {
  const waiting = blockers.filter(needsPerson)
  const bound = waiting.find(({ source }) => source !== 'reviews')?.target ?? null
  // A walkthrough has one target, so the cases of any other wait for the next.
  const own = waiting.filter(({ source, target }) => source === 'reviews' || target?.key === bound?.key)
  return { caseIds: [...new Set(own.flatMap(({ caseIds }) => caseIds))], target: bound }
}

export function nextStepOf({ blockers: [first], signOff }: Gate): NextStep {
  if (!first) return signOff ? 'export' : 'sign-off'
  const { cause, source, kind } = first
  if (cause.code === 'target-unreadable' || cause.code === 'review-file') return 'see-blocker'
  if (source === 'routing') return 'routing'
  if (source === 'checks') return 'fix-checks'
  if (source === 'scripts') return kind === 'never-run' ? 'run-scripts' : 'see-scripts'
  if (source === 'cases') return cause.code === 'no-cases' ? 'add-cases' : 'fix-cases'
  return kind === 'failed' ? 'see-failure' : needsPerson(first) ? 'walk' : 'sample'
}
