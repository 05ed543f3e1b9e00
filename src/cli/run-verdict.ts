import type { GateFacts } from '../domain/gate/blocker'
import { standingFailures } from '../domain/gate/gate'
import { releaseOf } from '../domain/gate/release'
import { isNamedBy, type Column } from '../domain/model/column'
import type { Result } from '../domain/model/expectation'
import { lacksBaseline } from '../domain/results/baseline'
import { isUnmeasured } from '../domain/results/digest'
import { countVerdicts, resultsOfSampling } from '../domain/results/sampling'
import type { Db } from '../engine/store/database'
import { listRuns, skillOfRun } from '../engine/store/runs'
import { blockerText } from '../messages/blocker'
import { clearsText } from '../messages/cell'
import { sentences } from '../messages/phrase'
import { say } from '../messages/say'
import type { Ended } from './run-job'

export function verdictOfRun({ sampling, stale }: Ended): Result {
  const verdicts = countVerdicts(resultsOfSampling(sampling))
  if (verdicts.fail > 0) return 'fail'
  // With only boundary cases there is no verdict, and a column that measured nothing must still show.
  const isBlank = (column: Column): boolean =>
    sampling.samples.every((each) => !isNamedBy(column, each.target) || each.purpose !== 'test' || isUnmeasured(each))
  const isShort =
    stale.size > 0 ||
    (verdicts.pass === 0 && sampling.halts.length > 0) ||
    sampling.plan.agents.some((column) => isBlank(column) || lacksBaseline(sampling, column))
  return verdicts['not-measured'] > 0 || isShort ? 'not-measured' : 'pass'
}

export function hasEarlierRuns(db: Db, ended: readonly Ended[]): boolean {
  const skillId = skillOfRun(db, ended[0]?.sampling.id ?? '')
  return skillId ? listRuns(db, skillId).length > ended.length : false
}

/** A run is judged by its own attempts, and the release check by all runs. So a case can pass here and still block there. */
export function standingLines(facts: GateFacts, ended: readonly Ended[]): string[] {
  const { blockers } = releaseOf(facts).gate
  const failures = ended.flatMap(({ sampling }) => standingFailures(blockers, resultsOfSampling(sampling)))
  return [...new Map(failures.map((failure) => [failure.id, failure])).values()].map((each) =>
    say('cli.run.still-blocks', { why: sentences(blockerText(each).message, clearsText(each.cause.cell)) }),
  )
}
