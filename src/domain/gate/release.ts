import { inWalkingOrder } from '../model/case'
import { groupBy } from '../model/group'
import type { ScriptReport } from '../model/scripts'
import { countBySeverity, isSameContent, type Revision, type Severity } from '../model/skill'
import type { Rate } from '../model/statistics'
import { keyed, type DeclaredTarget, type PinnedFiles, type Target } from '../model/target'
import type { Cell } from '../results/cell'
import { byTime, type Digest } from '../results/digest'
import { resultsOf, type Results } from '../results/results'
import type { Change } from '../results/staleness'
import { trendOf, type TrendPoint } from '../results/trend'
import type { GateFacts } from './blocker'
import { lowScored } from './figure-objections'
import { gateOf, type Gate } from './gate'
import type { Deletion, Loss, SignOff } from './sign-off'

/** A failure that does not block, and why. Waivers and deletions are listed by themselves. */
export interface Cleared {
  /** A change, more passes, a tester's verdict, declared scope, or that the case is in no case file. */
  readonly by: Change | 'passes' | 'tester' | 'scope' | 'removal'
  readonly prompt: string
  readonly target: Target
  readonly attemptIds: readonly string[]
  /** The state of its cell today. */
  readonly cell: Cell | null
}

/** All that a release is decided on. */
export interface Release extends Omit<Results, 'counted'> {
  readonly revision: Revision | null
  readonly gate: Gate
  readonly findings: Readonly<Record<Severity, number>>
  /** Null when there are tests, and they have not run on these files. */
  readonly scripts: ScriptReport | null
  readonly declared: readonly DeclaredTarget[]
  readonly files: PinnedFiles
  readonly cleared: readonly Cleared[]
  readonly deletions: readonly Deletion[]
  /** Newest first. */
  readonly signOffs: readonly SignOff[]
  /** Oldest first. */
  readonly trend: readonly TrendPoint[]
}

function resultsFor({ skill, digests, declared, settings, files }: GateFacts): Results {
  const policy = { ...settings, files, targets: declared.map(({ target }) => target) }
  const tests = digests.filter(({ purpose }) => purpose === 'test')
  return resultsOf({ cases: inWalkingOrder(skill.cases), revision: skill.revision, digests: tests, policy })
}

function clearedIn({ cases, targets }: Results): Cleared[] {
  return cases.flatMap(({ case: { prompt }, cells }) =>
    cells.flatMap((cell) => {
      const { state, scope, failures, overruled, outdated } = cell
      const ways: (readonly [Cleared['by'] | undefined, readonly string[]])[] = [
        [outdated.failed?.change, outdated.failed ? [outdated.failed.id] : []],
        [scope === 'out' ? 'scope' : state === 'pass' ? 'passes' : undefined, failures],
        ['tester', overruled],
      ]
      const target = targets.find(({ key }) => key === cell.target)
      return ways.flatMap(([by, attemptIds]) =>
        by && target && attemptIds.length > 0 ? [{ by, prompt, target: keyed(target), attemptIds, cell }] : [],
      )
    }),
  )
}

function byCell(digests: readonly Digest[], part: (digest: Digest) => string = () => ''): [Digest, ...Digest[]][] {
  const groups = groupBy(digests.toSorted(byTime), (each) => `${part(each)} ${each.target.key} ${each.caseId}`)
  return [...groups.values()] as [Digest, ...Digest[]][]
}

/** Failures of this very content, at cases that are in no case file. */
function orphansIn({ digests, skill: { cases, revision } }: GateFacts): Digest[] {
  const ids = new Set(cases.map(({ id }) => id))
  return digests.filter(
    (each) =>
      each.verdict === 'fail' &&
      each.purpose === 'test' &&
      !ids.has(each.caseId) &&
      revision &&
      isSameContent(each.revision, revision),
  )
}

export function releaseOf(facts: GateFacts): Release {
  const { skill, scripts, declared, files, signOffs, deletions } = facts
  const results = resultsFor(facts)
  const { counted, runIds, ...shown } = results
  const orphans = orphansIn(facts)
  const removed = byCell(orphans).map((own): Cleared => ({
    ...{ by: 'removal', prompt: own[0].prompt, target: own[0].target, cell: null },
    attemptIds: own.map(({ id }) => id),
  }))
  return {
    ...{ ...shown, scripts, declared, files, signOffs, revision: skill.revision },
    gate: gateOf(results, facts),
    findings: countBySeverity(skill.findings),
    cleared: [...clearedIn(results), ...removed],
    deletions: deletions.filter(
      ({ run, failures }) => failures.length > 0 || (skill.revision && isSameContent(run.revision, skill.revision)),
    ),
    runIds: [...new Set([...runIds, ...orphans.map(({ runId }) => runId)])],
    trend: trendOf(facts.digests.filter(({ purpose }) => purpose === 'test').sort(byTime)),
  }
}

/** The current failures that would go if these runs were deleted. */
export function lossesOf(facts: GateFacts, runIds: readonly string[]): Loss[] {
  // Out of scope too, or a failure could be declared away, deleted unseen, and the scope put back.
  const results = resultsFor({ ...facts, declared: [], settings: { ...facts.settings, agents: [] } })
  const low = new Set(lowScored(resultsFor(facts), facts.settings))
  const lost = [...results.counted.values()]
    .flat()
    .filter((each) => runIds.includes(each.runId) && (each.verdict === 'fail' || low.has(each)))
  return byCell(lost, ({ runId }) => runId).map((own) => {
    const [{ runId, prompt, target }] = own
    return { runId, prompt, target, failed: own.length }
  })
}

/** By case id: how the skill's own description has routed on a target. An edit to the instructions does not change that. */
export function triggeringOn(facts: GateFacts, targetKey: string): Record<string, Rate> {
  const { revision } = facts.skill
  const digests = facts.digests.flatMap((each) =>
    each.revision.triggering === revision?.triggering ? [{ ...each, revision }] : [],
  )
  const { cases } = resultsFor({ ...facts, digests })
  const cells = cases.flatMap((each) => each.cells).filter(({ target }) => target === targetKey)
  return Object.fromEntries(cells.map(({ caseId, triggering }) => [caseId, triggering]))
}
