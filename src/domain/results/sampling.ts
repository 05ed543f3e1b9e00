import { expectationsOf, isForTester } from '../judge/expectations'
import type { AgentId } from '../model/agent'
import type { Case } from '../model/case'
import { columnKey, isNamedBy, type Column, type ColumnName } from '../model/column'
import { isDialogue, userCallsOf } from '../model/dialogue'
import type { Result } from '../model/expectation'
import { groupBy } from '../model/group'
import { memo } from '../model/memo'
import { DEFAULT_SAMPLING, type AgentChoice, type Plan, type SamplingChoice } from '../model/plan'
import type { Halt, Run } from '../model/run'
import { targetsOf } from '../model/target'
import { cellOf, verdictIn, type Cell } from './cell'
import { isUnmeasured, slotKey, type Slot } from './digest'
import { purposeOf, resultsOfRun, type Results } from './results'
import { samplesOf, type Sample } from './sample'
import { samplesToSettle } from './stopping'

/** A sampling run, with each attempt that has ended reduced to a sample. */
export interface Sampling extends Omit<Run, 'cases' | 'plan'> {
  readonly plan: Plan & { readonly sampling: SamplingChoice }
  readonly cases: readonly Case[]
  /** Oldest first, retried ones included. */
  readonly samples: readonly Sample[]
}

export interface Progress {
  readonly done: number
  /** At most. */
  readonly total: number
  /** How many of those wait for the samples before them, which may make them needless. */
  readonly held?: number
  readonly running: readonly Slot[]
  /** Null until an attempt has ended. */
  readonly secondsLeft: number | null
  /** Those that wait out a rate limit. */
  readonly paused: readonly ColumnName[]
}

export function slotIn({ agent, model }: Column, caseId: string, purpose: Slot['purpose'], sample: number): Slot {
  return { caseId, agent, target: { agent, model }, purpose, sample }
}

/** Each case runs once before any runs twice, so a run that stops early has still tried them all. */
export function slotsOf(cases: readonly Case[], columns: readonly Column[], choice: SamplingChoice): Slot[] {
  const purposesOf = ({ expect }: Case, sample: number): Slot['purpose'][] => [
    purposeOf(choice),
    ...(choice.baseline && expect !== 'no-trigger' ? (['baseline'] as const) : []),
    ...(choice.explicit && expect !== 'no-trigger' && sample === 1 ? (['explicit'] as const) : []),
  ]
  return Array.from({ length: choice.samples }, (_, index) => index + 1).flatMap((sample) =>
    cases.flatMap((each) =>
      columns.flatMap((column) => purposesOf(each, sample).map((purpose) => slotIn(column, each.id, purpose, sample))),
    ),
  )
}

/** For each slot, the most model calls that its simulated user makes. */
export function userCallsIn(cases: readonly Case[]): (slot: Slot) => number {
  const calls = new Map(cases.map((each) => [each.id, userCallsOf(each)]))
  return ({ caseId }) => calls.get(caseId) ?? 0
}

/** How many of some attempts a cap allows, given the calls of each one's simulated user. Each call counts as an attempt. */
export function withinCap(calls: readonly number[], cap: number | null): { attempts: number; userCalls: number } {
  let [attempts, userCalls] = [0, 0]
  for (const each of calls) {
    if (attempts + userCalls + 1 + each > (cap ?? Infinity)) break
    ;[attempts, userCalls] = [attempts + 1, userCalls + each]
  }
  return { attempts, userCalls }
}

/** Each once, however many models it has. */
export function agentsOf({ plan }: { readonly plan: Pick<Plan, 'agents'> }): AgentId[] {
  return [...new Set(plan.agents.map(({ agent }) => agent))]
}

/** The last sample of each slot. */
export function standingSamples({ samples }: Pick<Sampling, 'samples'>): Sample[] {
  return [...new Map(samples.map((sample) => [slotKey(sample), sample])).values()]
}

/** The numbers of a cell's samples that were not made, and could not change its verdict. */
export function spareIn(sampling: Sampling, caseId: string, column: Column): number[] {
  const own = samplesIn(sampling, caseId, column)
  if (samplesToSettle(sampling.plan, caseId, column, own) > 0) return []
  const made = new Set(own.filter(({ purpose }) => purpose === 'test').map(({ sample }) => sample))
  return Array.from({ length: sampling.plan.sampling.samples }, (_, index) => index + 1).filter(
    (each) => !made.has(each),
  )
}

/** The slots that are not needed. */
export function spareSlots(sampling: Sampling): Slot[] {
  return sampling.cases.flatMap(({ id }) =>
    sampling.plan.agents.flatMap((column) =>
      spareIn(sampling, id, column).map((sample) => slotIn(column, id, 'test', sample)),
    ),
  )
}

/** For a schedule. A slot that has been tried is made again in any event, so that a retry does what it says. */
export function toSettleIn(sampling: Sampling, slot: Slot): number {
  if (slot.purpose !== 'test' || !sampling.plan.stopping) return Infinity
  const own = samplesIn(sampling, slot.caseId, slot.target)
  const isTried = own.some(({ purpose, sample }) => purpose === 'test' && sample === slot.sample)
  return isTried ? Infinity : samplesToSettle(sampling.plan, slot.caseId, slot.target, own)
}

/** `unmade` slots are needed, and have no attempt or one that was cut off. `unmeasured` ones ran and measured nothing. */
export function openSlots(sampling: Sampling): Record<'unmade' | 'unmeasured', Slot[]> {
  const standing = standingSamples(sampling)
  const isCutOff = (sample: Sample): boolean =>
    isUnmeasured(sample) && ['cancelled', 'login'].includes(sample.cause ?? '')
  const made = new Set(standing.filter((sample) => !isCutOff(sample)).map(slotKey))
  const spare = new Set(spareSlots(sampling).map(slotKey))
  const planned = slotsOf(sampling.cases, sampling.plan.agents, sampling.plan.sampling)
  return {
    unmade: planned.filter((slot) => !made.has(slotKey(slot)) && !spare.has(slotKey(slot))),
    unmeasured: standing
      .filter((sample) => made.has(slotKey(sample)) && isUnmeasured(sample))
      .map(({ caseId, target, purpose, sample }) => slotIn(target, caseId, purpose, sample)),
  }
}

const byCell = memo((samples: readonly Sample[]) =>
  groupBy(samples, ({ target, caseId }) => `${columnKey(target)} ${caseId}`),
)

/** Every sample of one case in one column, oldest first. Indexed, since a grid asks for thousands of cells. */
export function samplesIn({ samples }: Sampling, caseId: string, column: Column): readonly Sample[] {
  return byCell(samples).get(`${columnKey(column)} ${caseId}`) ?? []
}

/** Whether an attempt may end as soon as the skill loads, because nothing would read its reply. */
export function endsAtLoad(snapshot: Case, purpose: Slot['purpose'], choice: SamplingChoice): boolean {
  // An agent reports an attempt's cost only at its end.
  if (choice.wholeTurns || choice.maxCost !== null || purpose === 'baseline') return false
  const isCompared = choice.baseline && snapshot.expect !== 'no-trigger'
  return (
    snapshot.expect !== 'unspecified' &&
    expectationsOf(snapshot).length === 0 &&
    !snapshot.followUps?.length &&
    !isDialogue(snapshot) &&
    !isCompared
  )
}

/** The cells that should have loaded the skill, and in some sample did not. */
export function missedSlots(sampling: Sampling): Slot[] {
  const positive = new Set(sampling.cases.filter(({ expect }) => expect === 'trigger').map(({ id }) => id))
  const standing = standingSamples(sampling)
  // Any explicit attempt that measured will do, not only the first.
  const tried = new Set(standing.filter((each) => !isUnmeasured(each)).map((each) => slotKey({ ...each, sample: 1 })))
  const slots = standing
    .filter(({ caseId, purpose, triggering }) => positive.has(caseId) && purpose === 'test' && triggering === 'fail')
    .map(({ caseId, target }) => slotIn(target, caseId, 'explicit', 1))
  return [...new Map(slots.map((slot) => [slotKey(slot), slot])).values()].filter((slot) => !tried.has(slotKey(slot)))
}

export function hasChecklist(snapshot: Case): boolean {
  return expectationsOf(snapshot).some(isForTester)
}

/** The ids of the samples whose checklists this judge has yet to answer. */
export function unjudgedSamples(sampling: Sampling, { agent, model }: AgentChoice): string[] {
  const isJudged = ({ rulings = [] }: Sample): boolean =>
    rulings.some((each) => each.isAnswered && each.agent === agent && each.askedModel === model)
  return sampling.samples.filter((each) => each.isJudgeable && !isJudged(each)).map(({ id }) => id)
}

export function samplingOf(run: Run): Sampling {
  const { cases, plan } = run
  return {
    ...run,
    plan: plan.sampling ? (plan as Sampling['plan']) : { ...plan, sampling: DEFAULT_SAMPLING },
    cases: cases.map((entry) => entry.case),
    samples: samplesOf(run),
  }
}

/** Why a column has slots with no attempt, if it was stopped. */
export function haltOf(halts: readonly Halt[], column: Column): Halt | undefined {
  const own = halts.find(({ agent, model }) => agent && isNamedBy({ agent, model }, column))
  return own ?? halts.find(({ agent }) => agent === null)
}

/** A sample that measured nothing and was made again is left out. */
export const resultsOfSampling = memo((sampling: Sampling): Results => {
  const standing = new Set(standingSamples(sampling))
  return resultsOfRun(
    sampling,
    sampling.cases,
    sampling.samples.filter((each) => each.verdict || standing.has(each)),
  )
})

const casesIn = memo((results: Results) => new Map(results.cases.map((each) => [each.case.id, each])))

export function cellIn(sampling: Sampling, snapshot: Case, column: Column): Cell {
  const key = targetsOf(sampling.plan).find((each) => isNamedBy(column, each))?.key
  const cells = casesIn(resultsOfSampling(sampling)).get(snapshot.id)?.cells
  return cells?.find(({ target }) => target === key) ?? cellOf(snapshot, '', [], {})
}

type Verdicts = Record<Result, number>

/** Of a run's cells, less those whose case asks for nothing and has no verdict. */
export function countVerdicts({ cases }: Results): Verdicts {
  const verdicts = { pass: 0, fail: 0, 'not-measured': 0 }
  for (const { cells, isOpen } of cases)
    for (const verdict of cells.map(verdictIn)) if (!isOpen || verdict !== 'not-measured') verdicts[verdict] += 1
  return verdicts
}

/** Every cell, as the grid words it. `Verdicts` has no word for one that only a tester can judge. */
export type CellCounts = Record<Result | 'not-judged', number>

export function countCells({ cases }: Results): CellCounts {
  const counts = { pass: 0, fail: 0, 'not-measured': 0, 'not-judged': 0 }
  for (const { cells, isOpen } of cases) {
    for (const cell of cells) {
      const verdict = verdictIn(cell)
      counts[verdict === 'not-measured' && (isOpen || cell.state === 'not-judged') ? 'not-judged' : verdict] += 1
    }
  }
  return counts
}
