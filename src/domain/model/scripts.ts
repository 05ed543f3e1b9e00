import type { Problem } from './problem'
import type { Finding } from './skill'

/** One test, or one script case. */
export interface ScriptResult {
  readonly suite: string
  readonly name: string
  /** `manual` tests are never run. They are reminders for the tester. */
  readonly status: 'passed' | 'failed' | 'not-measured' | 'skipped' | 'manual'
  readonly output: string
}

/** Layer 2, so far. */
export interface ScriptReport {
  /** They are `waiting` for the tester to start them where the machine cannot confine them. */
  readonly state: 'untrusted' | 'waiting' | 'running' | 'cancelled' | 'done'
  /** What is running now. */
  readonly step: string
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
  /** The tester has a say only where the skill asks for it, and the machine could keep it away. */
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

/** Of the runs on one set of files, oldest first: the newest, but one that measured nothing replaces no result. */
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
  readonly stopped: string | null
  readonly files: readonly string[]
}
