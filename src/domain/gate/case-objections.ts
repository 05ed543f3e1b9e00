import type { Target } from '../model/target'
import type { CellState } from '../results/cell'
import { isCounted, type ScopedCell } from '../results/gaps'
import type { CaseResult, Results } from '../results/results'
import type { GateFacts, Objection } from './blocker'
import { COVERS } from './sign-off'

function failures(
  { case: each, cells }: CaseResult,
  targets: ReadonlyMap<string, Target>,
  description: string,
): Objection[] {
  const inState = (state: CellState): ScopedCell[] => cells.filter((cell) => isCounted(cell) && cell.state === state)
  const worksOn = inState('pass').flatMap((cell) => targets.get(cell.target) ?? [])
  return inState('fail').map((cell) => ({
    kind: 'failed',
    source: cell.reviews.verdict === 'fail' || cell.sampled === 0 ? 'reviews' : 'sampling',
    cause: { code: 'case-failed', case: each, cell, worksOn, description },
    ...{ target: targets.get(cell.target) ?? null, caseIds: [each.id], attemptIds: cell.attemptIds },
    ...{ covers: cell.failures.map(COVERS.attempt), since: cell.failedAt },
  }))
}

function missing(
  { case: each, caseKey, gaps, cells, state: standing }: CaseResult,
  targets: ReadonlyMap<string, Target>,
): Objection[] {
  return gaps.map((gap): Objection => {
    const { need, state, agent, cell, outdated } = gap
    const broadly = need === 'tried' || need === 'agent' ? agent : need
    const where = need === 'declared' || need === 'tried' ? cell?.target : broadly
    const isUnjudged = need === 'review' && (state === 'blocked' || standing === 'fail')
    const failed = need === 'review' ? [] : (cell?.failures ?? [])
    const why = [outdated?.change, state === 'not-measured' && cell?.reason, failed.length > 0]
    return {
      kind: state === 'stale' || state === 'never-run' ? state : 'not-measured',
      source: need === 'review' ? 'reviews' : 'sampling',
      cause: { code: 'gap', case: each, gap, isNarrowed: cells.some(({ scope }) => scope === 'declared') },
      ...{ target: targets.get(cell?.target ?? '') ?? null, caseIds: [each.id] },
      attemptIds: outdated ? [] : (cell?.attemptIds ?? []),
      covers: [COVERS.gap(each.id, where ?? '', caseKey), ...failed.map(COVERS.attempt)],
      // No waiver of a missing result covers a failure.
      formerly: failed.length > 0 ? '' : COVERS.gap(each.id, isUnjudged ? 'unjudged' : (broadly ?? '')),
      // A tester's note and an open failure each need a line of their own.
      group: JSON.stringify([
        need,
        state,
        agent,
        cell?.target,
        why,
        (state === 'blocked' || failed.length > 0) && each.id,
      ]),
    }
  })
}

export function caseObjections({ cases, targets }: Results, { skill, settings }: GateFacts): Objection[] {
  const byKey = new Map(targets.map(({ figures, scope, ...target }) => [target.key, target]))
  const found = cases.flatMap((each) => [...failures(each, byKey, skill.description ?? ''), ...missing(each, byKey)])
  const code = 'nothing-to-judge'
  const isHollow = !settings.reviews && cases.length > 0 && cases.every(({ state }) => state === 'observed')
  return isHollow ? [{ kind: 'not-measured', source: 'cases', cause: { code }, covers: [COVERS.other(code)] }] : found
}
