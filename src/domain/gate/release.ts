import { caseKey, inWalkingOrder } from '../model/case'
import { groupBy } from '../model/group'
import { memo } from '../model/memo'
import { failedNames, scriptStatus, type ScriptReport } from '../model/scripts'
import { countBySeverity, isSameContent, type Revision, type Severity } from '../model/skill'
import type { Rate } from '../model/statistics'
import { keyed, type DeclaredTarget, type PinnedFiles, type Target } from '../model/target'
import type { Cell } from '../results/cell'
import { byTime, type Digest } from '../results/digest'
import { resultsOf, type Results } from '../results/results'
import { caseFinder, changeSince, type Change } from '../results/staleness'
import { trendOf, type TrendPoint } from '../results/trend'
import type { GateFacts } from './blocker'
import { lowScored } from './figure-objections'
import { gateOf, type Gate } from './gate'
import { manualItems, type ManualItem } from './manual'
import { routingStandings } from './routing-objections'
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
  /** The tests that failed on these same files, before a run in which they passed. */
  readonly flakyScripts: readonly string[]
  readonly manual: readonly ManualItem[]
  readonly declared: readonly DeclaredTarget[]
  readonly files: PinnedFiles
  readonly cleared: readonly Cleared[]
  readonly deletions: readonly Deletion[]
  /** Newest first. */
  readonly signOffs: readonly SignOff[]
  /** Oldest first. */
  readonly trend: readonly TrendPoint[]
}

const testsAmong = memo((digests: readonly Digest[]) =>
  digests.filter(({ purpose }) => purpose === 'test').sort(byTime),
)

function resultsFor({ skill, digests, declared, settings, files }: GateFacts): Results {
  const policy = { ...settings, files, targets: declared.map(({ target }) => target) }
  return resultsOf({
    cases: inWalkingOrder(skill.cases),
    revision: skill.revision,
    digests: testsAmong(digests),
    policy,
  })
}

function clearedIn({ cases, targets }: Results): Cleared[] {
  return cases.flatMap(({ case: { prompt }, cells }) =>
    cells.flatMap((cell) => {
      const { state, scope, failures, ignored, overruled, outdated } = cell
      const ways: (readonly [Cleared['by'] | undefined, readonly string[]])[] = [
        [outdated.failed?.change, outdated.failed ? [outdated.failed.id] : []],
        ['scope', ignored],
        [scope !== 'out' && state === 'pass' ? 'passes' : undefined, failures],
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
  const caseOf = caseFinder(cases.map((each) => ({ id: each.id, key: caseKey(each) })))
  return digests.filter(
    (each) =>
      each.verdict === 'fail' &&
      each.purpose === 'test' &&
      !caseOf(each) &&
      revision &&
      isSameContent(each.revision, revision),
  )
}

/** The deletions that affect the skill as it is now. A run that an import has brought back is not deleted. */
function deletionsIn({ deletions, digests, skill: { cases, revision } }: GateFacts): Deletion[] {
  const isCurrent = (loss: Loss): boolean =>
    revision !== null && cases.some((each) => !changeSince(loss, caseKey(each), each.expect, revision))
  return deletions
    .map((each) => ({ ...each, failures: each.failures.filter((loss) => loss.wasCurrent || isCurrent(loss)) }))
    .filter(({ run, failures }) => failures.length > 0 || (revision && isSameContent(run.revision, revision)))
    .filter(({ run }) => digests.every(({ runId }) => runId !== run.id))
}

export function releaseOf(facts: GateFacts): Release {
  const { skill, scripts, declared, files, signOffs, scriptRuns } = facts
  const results = resultsFor(facts)
  const { counted, runIds, ...shown } = results
  const orphans = orphansIn(facts)
  const routed = routingStandings(facts).flatMap(({ digests }) => digests)
  const removed = byCell(orphans).map((own): Cleared => ({
    ...{ by: 'removal', prompt: own[0].prompt, target: own[0].target, cell: null },
    attemptIds: own.map(({ id }) => id),
  }))
  return {
    ...{ ...shown, scripts, declared, files, signOffs, revision: skill.revision },
    gate: gateOf(results, facts),
    manual: manualItems(facts),
    flakyScripts:
      scripts && scriptStatus(scripts) === 'passed' ? scriptRuns.flatMap(({ report }) => failedNames(report)) : [],
    findings: countBySeverity(skill.findings),
    cleared: [...clearedIn(results), ...removed],
    deletions: deletionsIn(facts),
    runIds: [...new Set([...runIds, ...[...orphans, ...routed].map(({ runId }) => runId)])],
    trend: trendOf(testsAmong(facts.digests)),
  }
}

/** The failures that would go if these runs were deleted. Stale ones too, since the skill may return to their revision. */
export function lossesOf(facts: GateFacts, runIds: readonly string[]): Loss[] {
  // Ignore the scope. Otherwise a user could exclude a failure, delete it with no warning, and restore the scope.
  const unscoped = { ...facts, declared: [], settings: { ...facts.settings, agents: [] } }
  const counted = [
    ...resultsFor(unscoped).counted.values(),
    ...routingStandings(unscoped).map(({ digests }) => digests),
  ]
  // By id, with the verdict that counts, which may be a calibrated model's.
  const current = new Map(counted.flat().map(({ id, verdict }) => [id, verdict]))
  const low = new Set(lowScored(resultsFor(facts), facts.settings).map(({ id }) => id))
  const lost = facts.digests.filter(
    ({ id, runId, purpose, verdict }) =>
      runIds.includes(runId) &&
      (purpose === 'test' || purpose === 'routing') &&
      ((current.get(id) ?? verdict) === 'fail' || low.has(id)),
  )
  return byCell(lost, (each) => [each.runId, each.caseKey, each.revision.id].join()).map((own) => {
    const [{ id, runId, prompt, target, caseKey, revision }] = own
    return { runId, prompt, target, caseKey, revision, failed: own.length, wasCurrent: current.has(id) }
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
