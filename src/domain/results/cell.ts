import { expectationsOf, isForTester } from '../judge/expectations'
import type { Reason } from '../judge/outcome'
import type { Diagnosis } from '../judge/symptom'
import type { Case } from '../model/case'
import type { Outcome } from '../model/evidence'
import type { Result } from '../model/expectation'
import { groupBy } from '../model/group'
import type { Rate } from '../model/statistics'
import { byTime, isUnmeasured, type Digest } from './digest'
import { countsOf } from './figures'
import type { Change } from './staleness'
import { attemptsTally, reviewsTally, type Tally } from './tally'

/**
 * `not-judged` waits for a tester to tick its checklist. `observed` was measured, and its case asks for nothing.
 * The last two have no current attempt.
 */
export type CellState = Result | 'not-judged' | 'observed' | 'stale' | 'never-run'

/** An attempt that a change has made out of date. */
export interface Outdated extends Pick<Digest, 'id' | 'runId' | 'startedAt' | 'revision' | 'isShared'> {
  readonly change: Change
}

/** One case on one target, over all its current attempts. */
export interface Cell {
  readonly caseId: string
  /** Its key. */
  readonly target: string
  readonly state: CellState
  readonly attempts: Tally
  readonly reviews: Tally
  /** It has both passes and failures. */
  readonly isFlaky: boolean
  /** How many of its verdicts rest on a calibrated model's answers. */
  readonly byModel: number
  readonly made: number
  /** How many of those were samples. */
  readonly sampled: number
  /** The attempts in which the skill loaded, and those that triggered as the case expects, among the measured. */
  readonly loaded: Rate
  readonly triggering: Rate
  readonly score: number | null
  /** Each tester's opinion of the newest attempt that they reviewed. A Fail stays in view while the reviews fail. */
  readonly opinions: Digest['opinions']
  /** The ids of the attempts that failed, and when a tester last turned to a Fail. */
  readonly failures: readonly string[]
  readonly failedAt: string
  /** The ids of the attempts that a tester passed against the evidence, or after failing them. */
  readonly overruled: readonly string[]
  /** The outcomes that the case did not expect, and the expectations that were not met. */
  readonly wrongOutcomes: readonly Outcome[]
  readonly unmet: Digest['unmet']
  /** The other skills that loaded first: in place of this one, and before it. */
  readonly takenBy: readonly string[]
  readonly precededBy: readonly string[]
  readonly reason: Reason | null
  /** The commonest among its failures. */
  readonly diagnosis: Diagnosis | null
  /** The attempts worth opening, oldest first. */
  readonly attemptIds: readonly string[]
  /** The newest stale attempt, the newest that had a review, and the newest that failed. */
  readonly outdated: Readonly<Partial<Record<'any' | 'reviewed' | 'failed', Outdated>>>
}

const SHOWN_ATTEMPTS = 24

function distinct<Value>(values: readonly Value[], key: (value: Value) => unknown = (value) => value): Value[] {
  return [...new Map(values.map((value) => [key(value), value])).values()]
}

/** Whether only a tester can give the case a verdict. */
function isTestersOwn({ expect, expectations }: Case): boolean {
  return expect === 'unspecified' && expectations.every(isForTester)
}

export function asksNothing(snapshot: Case): boolean {
  return snapshot.expect === 'unspecified' && expectationsOf(snapshot).length === 0
}

function stateOf(snapshot: Case, current: readonly Digest[], attempts: Tally, reviews: Tally): CellState {
  if (attempts.verdict === 'fail' || reviews.verdict === 'fail') return 'fail'
  if (attempts.verdict === 'pass' || (isTestersOwn(snapshot) && reviews.verdict === 'pass')) return 'pass'
  const open = current.filter((each) => !each.verdict && each.outcome !== 'not-measured' && !each.reason)
  if (open.some(({ unticked }) => unticked > 0)) return 'not-judged'
  return open.length > 0 && asksNothing(snapshot) ? 'observed' : 'not-measured'
}

/** `current` is oldest first. */
export function cellOf(snapshot: Case, target: string, current: readonly Digest[], outdated: Cell['outdated']): Cell {
  // Most attempts are plain passes, and a case may have thousands.
  const notable = current.filter(({ verdict, opinions, rival }) => verdict === 'fail' || opinions.length > 0 || rival)
  const failed = notable.filter(({ verdict }) => verdict === 'fail')
  const reviewed = notable.filter(({ opinions }) => opinions.length > 0)
  const [attempts, reviews] = [attemptsTally(current), reviewsTally(reviewed)]
  const opinions = reviewed.flatMap((each) => each.opinions)
  const fails = opinions.filter(({ verdict }) => verdict === 'fail')
  const rivalled = notable.filter(({ rival }) => rival)
  const rivals = (hasLoaded: boolean): string[] =>
    distinct(rivalled.flatMap(({ rival, outcome }) => (rival && (outcome === 'loaded') === hasLoaded ? [rival] : [])))
  const diagnoses = groupBy(
    failed.flatMap(({ diagnosis }) => diagnosis ?? []),
    ({ layer }) => layer,
  )
  const shown = distinct([failed, reviewed, current].flatMap((some) => some.slice(-SHOWN_ATTEMPTS).reverse()))
  const { loadRate, triggering, score, notMeasured, sampled } = countsOf(current)
  const unmeasured = notMeasured > 0 ? current.findLast(isUnmeasured) : undefined
  return {
    ...{ caseId: snapshot.id, target, attempts, reviews, outdated },
    state: current.length > 0 ? stateOf(snapshot, current, attempts, reviews) : outdated.any ? 'stale' : 'never-run',
    isFlaky: attempts.passed > 0 && attempts.failed > 0,
    byModel: current.reduce((count, { judgedBy }) => count + Number(judgedBy !== undefined), 0),
    made: current.length,
    sampled,
    loaded: loadRate,
    triggering,
    score,
    opinions: distinct([...opinions, ...(reviews.verdict === 'fail' ? fails : [])], ({ tester }) => tester),
    failures: failed.map(({ id }) => id),
    failedAt: fails.reduce((last, { since }) => (since > last ? since : last), ''),
    overruled: reviewed
      .filter((each) => each.verdict === 'pass' && (each.result === 'fail' || each.opinions.some((o) => o.hasFailed)))
      .map(({ id }) => id),
    wrongOutcomes: distinct(failed.filter(({ triggering }) => triggering === 'fail').map(({ outcome }) => outcome)),
    unmet: distinct(
      failed.flatMap(({ unmet }) => unmet),
      ({ kind, value, turn = 0 }) => turn + kind + value,
    ),
    takenBy: rivals(false),
    precededBy: rivals(true),
    reason: unmeasured?.reason ?? null,
    diagnosis: [...diagnoses.values()].sort((a, b) => b.length - a.length)[0]?.[0] ?? unmeasured?.diagnosis ?? null,
    attemptIds: shown
      .filter(({ isShared }) => !isShared)
      .slice(0, SHOWN_ATTEMPTS)
      .sort(byTime)
      .map(({ id }) => id),
  }
}

/** How many more passes would clear a failed cell. Null when only a change can. */
export function passesNeeded({ attempts, reviews }: Cell): number | null {
  return attempts.passesNeeded === null ? null : Math.max(attempts.passesNeeded, reviews.passesNeeded ?? 0)
}

/** The cell's result as `pass`, `fail` or `not-measured`. */
export function verdictIn({ state }: Pick<Cell, 'state'>): Result {
  return state === 'pass' || state === 'fail' ? state : 'not-measured'
}

/** The fewest further passes that would decide a cell which has a failure, and no verdict yet. */
export function passesToSettle(cell: Cell): number {
  return Math.max(1, passesNeeded(cell) ?? 1)
}

/** As `run --json` and the JSON record give a sampled cell. */
export function cellFields(snapshot: Case, cell: Cell): object {
  const {
    state,
    isFlaky,
    attempts: { passed, failed },
  } = cell
  const verdict = verdictIn(cell)
  return {
    verdict,
    passed,
    failed,
    isFlaky,
    ...(cell.byModel > 0 && { byModel: cell.byModel }),
    isJudged: verdict !== 'not-measured' || (state !== 'not-judged' && !isTestersOwn(snapshot)),
  }
}
