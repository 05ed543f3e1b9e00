import { worstOf } from '../judge/judgement'
import type { Reason } from '../judge/outcome'
import { caseKey, testsDescription, type Case } from '../model/case'
import type { Result } from '../model/expectation'
import { groupBy } from '../model/group'
import { memo } from '../model/memo'
import type { Pin } from '../model/plan'
import { sum } from '../model/statistics'
import { keyed, type Target } from '../model/target'
import { byTime, slotKey, type Digest } from './digest'
import { attemptsTally, type Tally } from './tally'

/** One skill's part in a matrix. */
export interface Routed {
  readonly name: string
  /** From `routedCases`. */
  readonly cases: readonly Case[]
  /** Its routing attempts on one target, with one state of the library. */
  readonly digests: readonly Digest[]
}

/** The attempts that expected one skill, and first loaded another, or the same, or none. */
export interface Pair {
  readonly expected: string
  readonly loaded: string | null
  /** What loaded is not of the library: it came with the agent, or is the user's own. */
  readonly isBuiltIn: boolean
  readonly count: number
  /** The expected skill's measured attempts. */
  readonly of: number
  /** The model was told only the expected skill's name. */
  readonly isNameOnly: boolean
  readonly prompts: readonly { readonly prompt: string; readonly attemptIds: readonly string[] }[]
}

export interface MatrixRow {
  readonly name: string
  readonly verdict: Result
  readonly measured: number
  /** The cases that have no attempt. */
  readonly unsent: number
  /** They are in no pair. */
  readonly unmeasuredIds: readonly string[]
  readonly reason: Reason | null
}

/** Expected skill against first loaded. */
export interface Matrix {
  readonly verdict: Result
  readonly rows: readonly MatrixRow[]
  /** The worst first, and last those in which the expected skill loaded. */
  readonly pairs: readonly Pair[]
}

/** With nothing that is judged after the load, so that an edit to an expectation leaves its routing current. */
export function triggerOnly({ expectedResult, checks, rubric, answers, user, ...each }: Case): Case {
  return { ...each, expectations: [], followUps: [] }
}

/** What a routing run sends for a skill. */
export function routedCases(cases: readonly Case[], skillName: string): Case[] {
  return cases.filter((each) => each.expect === 'trigger' && testsDescription(each, skillName)).map(triggerOnly)
}

export function isRouted({ triggering }: Digest): boolean {
  return triggering === 'pass' || triggering === 'fail'
}

/** A routing attempt in which the expected skill was not the first to load. */
export function isMisroute({ purpose, triggering }: Digest): boolean {
  return purpose === 'routing' && triggering === 'fail'
}

/** Of an attempt that `isRouted`. Null for none. */
export function firstLoadOf({ rival, outcome }: Digest, skillName: string): string | null {
  return rival ?? (outcome === 'loaded' || outcome === 'denied' ? skillName : null)
}

/** By the evidence alone, as the trigger rate is. */
export function routingTally(digests: readonly Digest[]): Tally {
  return attemptsTally(
    digests.filter(isRouted).map((each) => ({ ...each, verdict: each.triggering === 'pass' ? 'pass' : 'fail' })),
  )
}

export function libraryPin({ target }: Digest): Pin | undefined {
  return target.pins.find(({ kind }) => kind === 'library')
}

/** The agent and its settings, whatever the library's descriptions were. */
export const withoutLibrary = memo((target: Target): Target =>
  keyed({ ...target, pins: target.pins.filter(({ kind }) => kind !== 'library') }),
)

export function isMisrouted({ expected, loaded }: Pick<Pair, 'expected' | 'loaded'>): boolean {
  return expected !== loaded
}

/** Of one case's attempts, oldest first: those of its last run that were not measured, and not made again. */
function unmeasuredIn(digests: readonly Digest[]): Digest[] {
  const last = digests.filter(({ runId }) => runId === digests.at(-1)?.runId)
  return [...new Map(last.map((each) => [slotKey(each), each])).values()].filter((each) => !isRouted(each))
}

function rowOf({ name, cases, digests }: Routed, staged: ReadonlySet<string>): { row: MatrixRow; pairs: Pair[] } {
  const byKey = groupBy(digests.toSorted(byTime), (each) => each.caseKey)
  const byCase = [...new Set(cases.map(caseKey))].map((key) => byKey.get(key) ?? [])
  const measured = byCase.flat().filter(isRouted)
  const unmeasured = byCase.flatMap(unmeasuredIn)
  const pairs = [...groupBy(measured, (each) => firstLoadOf(each, name))].map(([loaded, own]): Pair => ({
    ...{ expected: name, loaded, count: own.length, of: measured.length },
    isBuiltIn: loaded !== null && !staged.has(loaded),
    isNameOnly: own.some(({ diagnosis }) => diagnosis?.code === 'name-only'),
    prompts: [...groupBy(own, ({ prompt }) => prompt)]
      .map(([prompt, each]) => ({ prompt, attemptIds: each.map(({ id }) => id) }))
      .sort((a, b) => b.attemptIds.length - a.attemptIds.length),
  }))
  const row = {
    ...{ name, measured: measured.length, unsent: byCase.filter(({ length }) => length === 0).length },
    verdict: worstOf(byCase.map((own) => routingTally(own).verdict)),
    unmeasuredIds: unmeasured.map(({ id }) => id),
    reason: unmeasured.at(-1)?.reason ?? null,
  }
  return { row, pairs }
}

/** By the attempts that went wrong. Of equals, first what an edit to two descriptions would mend. */
function worstFirst(pairs: readonly Pair[]): Pair[] {
  const counts = new Map(pairs.map(({ expected, loaded, count }) => [`${expected}/${loaded}`, count]))
  const rankOf = (pair: Pair): number[] => [
    Number(isMisrouted(pair)),
    pair.count,
    Number(!pair.isNameOnly),
    pair.loaded === null ? 0 : pair.isBuiltIn ? 1 : 2,
    (isMisrouted(pair) && counts.get(`${pair.loaded}/${pair.expected}`)) || 0,
    pair.count / pair.of,
  ]
  return pairs
    .map((pair) => ({ pair, rank: rankOf(pair) }))
    .sort((a, b) => b.rank.map((value, index) => value - (a.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ pair }) => pair)
}

/** `staged` has the names of all the skills that the agent was given. With nothing measured it never passes. */
export function matrixOf(skills: readonly Routed[], staged: ReadonlySet<string>): Matrix {
  const made = skills.filter(({ cases }) => cases.length > 0).map((each) => rowOf(each, staged))
  const rows = made.map(({ row }) => row)
  return {
    rows,
    verdict: rows.length === 0 ? 'not-measured' : worstOf(rows.map(({ verdict }) => verdict)),
    pairs: worstFirst(made.flatMap(({ pairs }) => pairs)),
  }
}

/** Of matrices that are newest first. One model's pass must not hide another's failure. */
export function leadingMatrix<Each extends Matrix & { readonly changed: readonly string[] }>(
  matrices: readonly Each[],
): Each | undefined {
  return matrices.find(({ verdict, changed }) => verdict === 'fail' && changed.length === 0) ?? matrices[0]
}

/** The skills that lost or took a prompt, in the order of their worst pair. A pair's two skills are thus side by side. */
export function entangled({ pairs }: Matrix): string[] {
  const names = pairs
    .filter(isMisrouted)
    .flatMap(({ expected, loaded, isBuiltIn }) => (loaded === null || isBuiltIn ? [expected] : [expected, loaded]))
  return [...new Set(names)]
}

/** A row of the table of some skills against themselves. */
export interface TableRow {
  readonly name: string
  /** In the order of the rows. */
  readonly cells: readonly (Pair | undefined)[]
  /** What went to skills of the library that have no column. */
  readonly others: readonly Pair[]
  readonly builtIn: readonly Pair[]
  readonly none: readonly Pair[]
  readonly unmeasuredIds: readonly string[]
}

export function tableOf({ rows, pairs }: Matrix, names: readonly string[]): TableRow[] {
  const byExpected = groupBy(pairs, ({ expected }) => expected)
  const unmeasured = new Map(rows.map(({ name, unmeasuredIds }) => [name, unmeasuredIds]))
  return names.map((name) => {
    const own = byExpected.get(name) ?? []
    return {
      ...{ name, unmeasuredIds: unmeasured.get(name) ?? [] },
      cells: names.map((column) => own.find(({ loaded }) => loaded === column)),
      others: own.filter(({ loaded, isBuiltIn }) => loaded !== null && !isBuiltIn && !names.includes(loaded)),
      builtIn: own.filter(({ isBuiltIn }) => isBuiltIn),
      none: own.filter(({ loaded }) => loaded === null),
    }
  })
}

export function countOf(pairs: readonly Pair[]): number {
  return sum(pairs.map(({ count }) => count))
}
