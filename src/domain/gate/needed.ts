import type { Target } from '../model/target'
import type { Gap } from '../results/gaps'
import type { Blocker, GateFacts } from './blocker'
import { releaseOf } from './release'

/** What a sampling can do for a release. */
export interface Needs {
  /** The ids of the cases that lack a result which a sample on this target would give. */
  casesOn(this: void, target: Target): ReadonlySet<string>
  /** The blockers that would be left after sampling those cases on these targets, whatever came of it. */
  leftBy(this: void, targets: readonly Target[]): readonly Blocker[]
}

/** A failure is a result, so it is not needed again: sampling until a case passes would prove nothing. */
export function needsOf(facts: GateFacts): Needs {
  const release = releaseOf(facts)
  const { blockers } = release.gate
  const { agents, reviews } = facts.settings
  // A case that lacks a review is not also said to lack a pass. But a tester needs something to review.
  const { cases } = reviews ? releaseOf({ ...facts, settings: { ...facts.settings, reviews: false } }) : release

  function fills({ need, state, agent, cell }: Gap, target: Target): boolean {
    if (state === 'not-judged') return false
    if (need === 'declared' || need === 'tried') return cell?.target === target.key
    if (need === 'agent') return agent === target.agent
    return need === 'any' && (agents.length === 0 || agents.includes(target.agent))
  }
  /** A gap that has been waived has no blocker. */
  const isBlocking = (id: string, { need, cell }: Gap): boolean =>
    blockers.some(
      ({ cause, caseIds, target }) =>
        cause.code === 'gap' &&
        caseIds.includes(id) &&
        (need === 'any' || (cause.gap.need === need && target?.key === cell?.target)),
    )
  const casesOn = (target: Target): Set<string> =>
    new Set(
      cases.flatMap(({ case: { id }, gaps }) =>
        gaps.some((gap) => fills(gap, target) && isBlocking(id, gap)) ? id : [],
      ),
    )
  return {
    casesOn,
    leftBy: (targets) =>
      blockers.filter(({ cause }) => cause.code !== 'gap' || !targets.some((target) => fills(cause.gap, target))),
  }
}
