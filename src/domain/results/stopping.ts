// When a cell needs no further sample. It has no rule for verdicts of its own: it asks the tallies about each way to go on.
import { isNamedBy, type Column } from '../model/column'
import type { Plan } from '../model/plan'
import { earlierIn, mayStop, type Earlier } from '../model/stopping'
import { targetsOf } from '../model/target'
import type { Digest } from './digest'
import { attemptsTally, pooledTally, reviewsTally, type RunCounts } from './tally'

/**
 * Whether the run's page and the release check give one verdict, whatever the `open` samples come to. A pass never lowers a
 * verdict and a failure never raises one, so every mixture, and any that is not measured, lies between these two endings.
 * Where the two would differ, each further sample could clear a failure or outdate a waiver.
 */
function isSettled(own: RunCounts, open: number, earlier: Earlier | undefined): boolean {
  const before = earlier ? [{ ...earlier, requested: earlier.passed + earlier.failed }] : []
  const endings = [
    { ...own, passed: own.passed + open },
    { ...own, failed: own.failed + open },
  ]
  const verdicts = endings.flatMap((run) => [[run], [...before, run]]).map((runs) => pooledTally(runs).verdict)
  return verdicts.every((each) => each !== 'not-measured' && each === verdicts[0])
}

function fewestToSettle(own: RunCounts, open: number, earlier?: Earlier): number {
  for (let more = 0; more <= open; more++) {
    const soonest = [
      { ...own, passed: own.passed + more },
      { ...own, failed: own.failed + more },
    ]
    if (soonest.some((run) => isSettled(run, open - more, earlier))) return more
  }
  return Infinity
}

const alwaysMade = new Map<number, number>()

/** How many of the requested samples are made whatever they show, since fewer could settle nothing. */
export function alwaysMadeOf(requested: number): number {
  const count = alwaysMade.get(requested) ?? fewestToSettle({ passed: 0, failed: 0, requested }, requested)
  alwaysMade.set(requested, count)
  return count
}

/**
 * The fewest further samples that could settle a cell which has these: 0 if it is settled, and Infinity if it gets them all.
 * A sample that was not measured is still open, since a retry may give it a verdict.
 */
export function samplesToSettle(plan: Plan, caseId: string, column: Column, samples: readonly Digest[]): number {
  const { stopping, sampling } = plan
  if (!sampling || !mayStop(stopping, caseId)) return Infinity
  const decided = samples.filter(({ purpose, verdict }) => purpose === 'test' && verdict)
  const earlier = earlierIn(stopping, caseId, targetsOf(plan).find((each) => isNamedBy(column, each))?.key ?? '')
  // No sample outweighs the testers' Fail. Their earlier reviews might.
  if (!earlier && reviewsTally(decided).verdict === 'fail') return 0
  const open = sampling.samples - new Set(decided.map(({ sample }) => sample)).size
  return fewestToSettle({ ...attemptsTally(decided), requested: sampling.samples }, open, earlier)
}
