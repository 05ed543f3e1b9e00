import type { Result } from '../model/expectation'
import { verdictOf } from '../model/opinion'
import { sum } from '../model/statistics'
import type { Digest } from './digest'

export interface Tally {
  readonly passed: number
  readonly failed: number
  readonly verdict: Result
  /** How many more passes would clear its failures. Null when none can: a known answer was missed. */
  readonly passesNeeded: number | null
}

type Counts = Record<'passed' | 'failed', number>
export type RunCounts = Counts & { requested: number }

export function quorumOf(requested: number): number {
  return Math.ceil((2 * requested) / 3)
}

/** A run's own rule: two thirds of the samples that were asked for must pass. It fails only when that is out of reach. */
export function sampledVerdict({ passed, failed }: Counts, requested: number): Result {
  const all = Math.max(requested, passed + failed)
  if (passed >= quorumOf(all)) return 'pass'
  return all - failed < quorumOf(all) ? 'fail' : 'not-measured'
}

function shortOfTwoThirds({ passed, failed }: Counts): number {
  return Math.max(0, 2 * failed - passed)
}

function hasDrifted({ verdict, unmet }: Digest): boolean {
  return verdict === 'fail' && unmet.some(({ kind }) => kind === 'answer')
}

/** Two thirds of all their attempts must pass, and one run must bear that out by its own rule. */
export function pooledTally(runs: readonly RunCounts[]): Tally {
  const all = { passed: sum(runs.map(({ passed }) => passed)), failed: sum(runs.map(({ failed }) => failed)) }
  const passesNeeded = shortOfTwoThirds(all)
  const leaning = passesNeeded > 0 ? 'fail' : 'pass'
  const isBorneOut = runs.some((run) => sampledVerdict(run, run.requested) === leaning)
  return { ...all, passesNeeded, verdict: isBorneOut ? leaning : 'not-measured' }
}

/** Over every attempt with a verdict. A live attempt is a run of one. */
export function attemptsTally(digests: readonly Digest[]): Tally {
  const runs: RunCounts[] = []
  const samplings = new Map<string, RunCounts>()
  let isDrifted = false
  for (const each of digests) {
    const { runId, target, requested, verdict } = each
    if (!verdict) continue
    // Two of a sampling's models may be names for one declared model. Each has its own quorum to reach.
    const key = runId + target.key
    let run = requested === null ? undefined : samplings.get(key)
    if (!run) {
      runs.push((run = { passed: 0, failed: 0, requested: requested ?? 1 }))
      if (requested !== null) samplings.set(key, run)
    }
    const passed = Number(verdict === 'pass')
    run.passed += passed
    run.failed += 1 - passed
    isDrifted ||= hasDrifted(each)
  }
  const tally = pooledTally(runs)
  return isDrifted ? { ...tally, verdict: 'fail', passesNeeded: null } : tally
}

/** Over the attempts that a tester passed or failed, which are oldest first. */
export function reviewsTally(digests: readonly Digest[]): Tally {
  const reviewed = digests.filter(({ opinions }) => verdictOf(opinions))
  const passed = reviewed.filter(({ verdict }) => verdict === 'pass').length
  const counts = { passed, failed: reviewed.length - passed }
  const endsInFail = reviewed.findLast(({ requested }) => requested === null)?.verdict === 'fail'
  const passesNeeded = Math.max(shortOfTwoThirds(counts), Number(endsInFail))
  return { ...counts, passesNeeded, verdict: passesNeeded > 0 ? 'fail' : passed > 0 ? 'pass' : 'not-measured' }
}
