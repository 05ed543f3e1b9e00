import type { Phrase, Wording } from './phrase'
import type { Problem } from './problem'
import type { Finding, Revision } from './skill'

/** One test, or one script case. */
export interface ScriptResult {
  /** Waivers are keyed by the suite and the name, so both are the same in every language. */
  readonly suite: string
  readonly name: string
  /** `manual` tests are never run. A tester does them, and records a `ManualResult`. */
  readonly status: 'passed' | 'failed' | 'not-measured' | 'skipped' | 'manual'
  /** What the test printed, after anything that Skillwalk has to say about it. */
  readonly output: Wording
}

/** The name of the result for a runner that failed outside any one test. Show it with `testName`. */
// Not translated: stored waivers are keyed by it.
export const WHOLE_RUN = 'The run as a whole'

/** The results of a skill's script tests so far. */
export interface ScriptReport {
  /** On a machine with no sandbox, the tests are `waiting` until the tester starts them. */
  readonly state: 'untrusted' | 'waiting' | 'running' | 'cancelled' | 'done'
  /** What is running now. */
  readonly step: Wording
  readonly results: readonly ScriptResult[]
  /** What could not be run, such as tests with no runner, and why any result is not measured. */
  readonly problems: readonly Problem[]
  readonly probes: number
  /** What the probes found. */
  readonly findings: readonly Finding[]
}

export const NO_SCRIPTS_RUN: ScriptReport = {
  state: 'untrusted',
  step: '',
  results: [],
  problems: [],
  probes: 0,
  findings: [],
}

/** The system has no means to confine code, lacks the program for it, or does not let that work. */
export type Unconfined = 'no-means' | 'no-bubblewrap' | 'refused'

/** What a skill's code can reach when it runs here. */
export interface ScriptAccess {
  readonly unconfined: Unconfined | null
  /** `unneeded` unless the skill asks for the network and a sandbox could block it. */
  readonly network: 'unneeded' | 'withheld' | 'allowed'
}

export const CONFINED: ScriptAccess = { unconfined: null, network: 'unneeded' }

export type ScriptStatus = 'passed' | 'failed' | 'not-measured' | 'no-tests'

export function countResults({ results }: ScriptReport): Record<ScriptResult['status'], number> {
  const counts = { passed: 0, failed: 0, 'not-measured': 0, skipped: 0, manual: 0 }
  for (const { status } of results) counts[status] += 1
  return counts
}

/** A pass needs something to have run, and nothing to have been left out. */
export function scriptStatus(report: ScriptReport): ScriptStatus {
  const { passed, failed, skipped } = countResults(report)
  if (failed > 0) return 'failed'
  if (report.state !== 'done' || report.problems.length > 0) return 'not-measured'
  return passed > 0 ? 'passed' : skipped > 0 ? 'not-measured' : 'no-tests'
}

export interface ScriptRun {
  readonly report: ScriptReport
  readonly createdAt: string
}

/** The newest report that measured something, or else the newest. `runs` are on the same files, oldest first. */
export function standingReport(runs: readonly ScriptRun[]): ScriptReport | null {
  return (runs.findLast(({ report }) => scriptStatus(report) !== 'not-measured') ?? runs.at(-1))?.report ?? null
}

export function failedNames({ results }: ScriptReport): string[] {
  return results.flatMap(({ name, status }) => (status === 'failed' ? [name] : []))
}

/** What a script did in one run. */
export interface ScriptTry {
  readonly exitCode: number | null
  readonly stdout: string
  readonly stderr: string
  /** Why it has no exit code. */
  readonly stopped: Phrase | null
  readonly files: readonly string[]
}

/** What a tester found when they did a manual test. It is never changed: their next one stands. */
export interface ManualResult extends Pick<ScriptResult, 'suite' | 'name'> {
  readonly id: string
  /** What the test told them to do. */
  readonly steps: string
  readonly revision: Revision
  readonly verdict: 'pass' | 'fail'
  readonly note: string
  readonly tester: string
  readonly testerId: string
  readonly createdAt: string
}
