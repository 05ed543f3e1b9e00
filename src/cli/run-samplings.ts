import { realpathSync } from 'node:fs'
import { sum } from '../domain/model/statistics'
import type { Sample } from '../domain/results/sample'
import type { Sampling } from '../domain/results/sampling'
import { sweepWorkspaces } from '../engine/attempts/workspace'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { Samplings } from '../engine/sampling/samplings'
import type { Db } from '../engine/store/database'
import { problem } from '../messages/phrase'
import type { Caps, Job } from './run-job'
import { progressReporter } from './run-progress'
import { cancelledBySignals } from './signals'

/** The caps apply to the whole command. Null once one is reached, or if an unreported cost makes it impossible to tell. */
export function capsLeft(
  { maxAttempts, maxCost }: Caps,
  made: readonly Pick<Sample, 'cost' | 'hasUnreportedCost' | 'userCalls'>[],
): Caps | null {
  const spent = made.some(({ hasUnreportedCost }) => hasUnreportedCost)
    ? Infinity
    : sum(made.map(({ cost }) => cost ?? 0))
  const counted = sum(made.map(({ userCalls = 0 }) => 1 + userCalls))
  const left = { maxAttempts: maxAttempts && maxAttempts - counted, maxCost: maxCost && maxCost - spent }
  return Object.values(left).every((each) => each === null || each > 0) ? left : null
}

/** One after another, each to its end. `isCancelled` says that the user interrupted them. */
export async function makeSamplings(
  db: Db,
  jobs: readonly Job[],
  allowsNetwork = false,
): Promise<{ made: Sampling[]; isCancelled: boolean }> {
  let report = progressReporter()
  let isCancelled = false
  const errors: unknown[] = []
  const samplings: Samplings = new Samplings({
    ...{ db, allowsNetwork, env: userEnvironment(true), dataFolder: realpathSync.native(dataFolder()) },
    onChange: () => report(samplings.state),
    onError: (error) => errors.push(error),
  })
  await sweepWorkspaces()
  const done: Sampling[] = []
  for (const { sampling, begin } of jobs) {
    const caps =
      !isCancelled &&
      capsLeft(
        sampling.plan.sampling,
        done.flatMap(({ samples }) => samples),
      )
    if (!caps || !begin) {
      done.push({ ...sampling, halts: [{ agent: null, problem: problem('cli.run.not-begun') }] })
      continue
    }
    report = progressReporter()
    await begin(samplings, caps)
    await cancelledBySignals(
      () => ((isCancelled = true), samplings.cancel()),
      () => samplings.settled,
    )
    if (errors.length > 0) throw errors[0]
    done.push(samplings.state ?? sampling)
  }
  return { made: done, isCancelled }
}
