import type { Case } from '../model/case'
import { groupBy } from '../model/group'
import { sum } from '../model/statistics'
import { targetsOf, type Target } from '../model/target'
import { asksNothing, verdictIn } from './cell'
import { purposeOf } from './results'
import type { Sample } from './sample'
import { cellIn, endsAtLoad, samplesIn, standingSamples, type Sampling } from './sampling'

export interface Priced {
  readonly target: Target
  /** In US dollars, for one pass of each compared case. Null where the agent did not report it. */
  readonly cost: number | null
}

/** Which of several targets passes every case for the least money. */
export interface Cheapest {
  /** With `cheapest` and `only`, the answer is the first of `passing`. */
  readonly status: 'cheapest' | 'only' | 'none' | 'unknown'
  /** Why it is unknown. */
  readonly cause: 'no-cost' | 'ended-at-load' | 'different-cases' | null
  /** The cheapest first, and last those with no cost. */
  readonly passing: readonly Priced[]
  /** They failed no case, and lack a verdict on some. */
  readonly undecided: readonly Target[]
  /** How many cases had to pass, and on how many of them the costs are compared. */
  readonly cases: number
  readonly compared: number
}

/** One case on one target. */
interface Entry {
  readonly target: Target
  /** Tells apart the cases of a library's skills. */
  readonly caseName: string
  readonly verdict: ReturnType<typeof verdictIn>
  readonly isCutShort: boolean
  /** Of its passes, in the order of their samples. Empty unless all of them are known. */
  readonly costs: readonly number[]
}

/** Costs within this share of each other are too close to rank. */
const CLOSE = 0.05

const wholeCost = ({ turn, cost, hasUnreportedCost, isCostGuessed }: Sample): number | null =>
  turn && !hasUnreportedCost && !isCostGuessed ? cost : null

function entryOf(sampling: Sampling, snapshot: Case, target: Target, skill: number): Entry {
  // The few that end before they can be stopped are the quick ones, and would make it look cheap.
  const isCutShort = snapshot.expect === 'trigger' && endsAtLoad(snapshot, 'test', sampling.plan.sampling)
  const costs = standingSamples({ samples: samplesIn(sampling, snapshot.id, target) })
    .filter(({ purpose, verdict }) => purpose === 'test' && verdict === 'pass')
    .sort((a, b) => a.sample - b.sample)
    .map(wholeCost)
  return {
    ...{ target, isCutShort, caseName: `${skill} ${snapshot.id}` },
    verdict: verdictIn(cellIn(sampling, snapshot, target)),
    costs: !isCutShort && costs.every((cost) => cost !== null) ? costs : [],
  }
}

/** A case that asks for nothing counts only where a tester has given it a verdict. */
function entriesOf(sampling: Sampling, skill: number): Entry[] {
  return sampling.cases.flatMap((snapshot) => {
    const own = targetsOf(sampling.plan).map((target) => entryOf(sampling, snapshot, target, skill))
    return asksNothing(snapshot) && own.every(({ verdict }) => verdict === 'not-measured') ? [] : own
  })
}

/** Each column has the same cases, and the same number of samples of each, since a first one pays to fill a cache. */
function priced(columns: readonly (readonly Entry[])[]): Pick<Cheapest, 'passing' | 'compared'> {
  const reporting = columns.filter((own) => own.some(({ costs }) => costs.length > 0))
  const counts = new Map<string, number>()
  for (const [name, own] of groupBy(reporting.flat(), ({ caseName }) => caseName)) {
    const count = Math.min(...own.map(({ costs }) => costs.length))
    if (count > 0) counts.set(name, count)
  }
  const meanCost = ({ caseName, costs }: Entry): number => {
    const count = counts.get(caseName)
    return count ? sum(costs.slice(0, count)) / count : 0
  }
  const passing = columns.flatMap((own) =>
    own.slice(0, 1).map(({ target }) => ({
      target,
      cost: counts.size > 0 && reporting.includes(own) ? sum(own.map(meanCost)) : null,
    })),
  )
  passing.sort((a, b) => (a.cost ?? Number.MAX_VALUE) - (b.cost ?? Number.MAX_VALUE))
  return { passing, compared: counts.size }
}

/** Over the samplings of each of some skills. Null when there is nothing to choose between. */
export function cheapestOf(...skills: readonly (readonly Sampling[])[]): Cheapest | null {
  const entries = skills.flatMap((samplings, skill) =>
    samplings.flatMap((each) => (purposeOf(each.plan.sampling) === 'test' ? entriesOf(each, skill) : [])),
  )
  const columns = [...groupBy(entries, ({ target }) => target.key).values()]
  if (columns.length < 2) return null
  const countCases = (some: readonly Entry[]): number => new Set(some.map(({ caseName }) => caseName)).size
  const cases = countCases(entries)
  if (columns.some((own) => countCases(own) < cases))
    return { status: 'unknown', cause: 'different-cases', passing: [], undecided: [], cases, compared: 0 }

  const unfailed = columns.filter((own) => own.every(({ verdict }) => verdict !== 'fail'))
  const passed = unfailed.filter((own) => own.every(({ verdict }) => verdict === 'pass'))
  const undecided = unfailed.flatMap((own) => (passed.includes(own) ? [] : (own[0]?.target ?? [])))
  const found = { ...priced(passed), undecided, cases }
  if (passed.length < 2) return { status: passed.length === 0 ? 'none' : 'only', cause: null, ...found }
  if (found.passing.every(({ cost }) => cost !== null)) return { status: 'cheapest', cause: null, ...found }
  const cause = passed.flat().every(({ isCutShort }) => isCutShort) ? 'ended-at-load' : 'no-cost'
  return { status: 'unknown', cause, ...found }
}

export function answerOf({ status, passing: [first] }: Cheapest): Priced | null {
  return ((status === 'cheapest' || status === 'only') && first) || null
}

/** The others that cost about as little as the first. */
export function closeTo({ passing: [first, ...rest] }: Cheapest): Priced[] {
  return rest.filter(({ cost }) => cost !== null && cost <= (first?.cost ?? 0) * (1 + CLOSE))
}
