import { counted, seconds } from '../../messages/amounts'
import { setupLabel } from '../../messages/setup'
import type { AgentId } from '../model/agent'
import { isSameCase, namesSkill, type Expect } from '../model/case'
import { scoreOf } from '../model/review'
import { rubricKey, rubricOf } from '../model/rubric'
import type { Attempt, Run } from '../model/run'
import { evened, meanOf, pooled, rateLabel, rateOf, type Rate } from '../model/statistics'
import { scoreCounts } from './gallery'
import { meansDiffer, ratesDiffer } from './noise'
import { resultsOf, type CaseResult } from './results'
import { sampleOf, type Sample } from './sample'
import { agentsOf } from './sampling'

type Side = Pick<CaseResult, 'verdict' | 'label'> & { readonly attemptIds: readonly string[] }

export interface CaseChange {
  readonly prompt: string
  readonly agent: AgentId
  readonly kind: 'regression' | 'fix' | 'unknown'
  readonly before: Side
  readonly after: Side
}

export interface FigureChange {
  readonly name: string
  readonly before: string
  readonly after: string
  /** Null when a side has nothing to measure. */
  readonly shift: 'same' | 'noise' | 'up' | 'down' | null
}

export interface RunComparison {
  readonly runs: readonly Pick<Run, 'id' | 'startedAt' | 'revision'>[]
  /** What differs between the two, beside chance. With more than one, none can be given the credit. */
  readonly changed: readonly string[]
  readonly cases: readonly CaseChange[]
  /** The figures are over these alone: the same case on the same agent in both. */
  readonly shared: number
  readonly unshared: number
  readonly figures: readonly FigureChange[]
}

/** What a tester chooses for a run, beside the skill and the agent. */
const CHOSEN: Record<string, (attempt: Attempt) => string | null> = {
  model: ({ model }) => model,
  'reasoning effort': ({ effort }) => effort ?? '',
  'set-up': ({ setup }) =>
    setup && [setupLabel(setup), setup.rule, ...setup.neighbours.map(({ revisionId }) => revisionId)].join(),
}

const PINNED: typeof CHOSEN = {
  description: ({ revision }) => revision.triggering,
  instructions: ({ revision }) => revision.instructions,
  'scripts or other files': ({ revision }) => revision.files,
  agent: ({ agent }) => agent,
  ...CHOSEN,
  'agent version': ({ agentVersion }) => agentVersion,
  'live or headless': ({ mode }) => mode,
  rubric({ reviews }) {
    const last = reviews.at(-1)
    return last?.score ? rubricKey(rubricOf(last.scoring?.rubric)) : null
  },
  tester: ({ reviews }) => reviews.at(-1)?.tester ?? null,
}

function changedBetween(before: readonly Attempt[], after: readonly Attempt[], among = PINNED): string[] {
  return Object.entries(among).flatMap(([name, read]) => {
    const [a, b] = [before, after].map((side) => [...new Set(side.flatMap((each) => read(each) ?? []))].sort())
    return a?.length && b?.length && a.join() !== b.join() ? [name] : []
  })
}

/** The first choice in which they differ. An attempt that was not measured may not know its model. */
export function otherChoice(before: readonly Attempt[], after: readonly Attempt[]): string | undefined {
  const measured = (side: readonly Attempt[]): Attempt[] =>
    side.filter((each) => sampleOf(each).outcome !== 'not-measured')
  return changedBetween(measured(before), measured(after), CHOSEN)[0]
}

/** One case, before and after. */
export type Pair<Value> = readonly [Value, Value]

/** Thirds that cancel out leave a rounding error. */
const MARGIN = 1e-9

/** Each case weighs the same. Pooled, the side with more samples of the easy ones would win. */
function signOf(pairs: readonly Pair<number | null>[]): number {
  const gain = meanOf(pairs.map(([a, b]) => (b ?? 0) - (a ?? 0))).mean ?? 0
  return Math.abs(gain) < MARGIN ? 0 : Math.sign(gain)
}

export interface RateChange extends Record<'before' | 'after', Rate> {
  readonly sign: number
  readonly isBeyondNoise: boolean
}

/** Over the cases that both sides measured, or they would be asked different things. */
export function compareRates(all: readonly Pair<Rate>[]): RateChange {
  const pairs = all.filter(([a, b]) => a.of > 0 && b.of > 0)
  const [before, after] = [pairs.map(([a]) => a), pairs.map(([, b]) => b)]
  const sign = signOf(pairs.map(([a, b]) => [a.count / a.of, b.count / b.of]))
  const isBeyondNoise = sign !== 0 && ratesDiffer(evened(before), evened(after))
  return { before: pooled(before), after: pooled(after), sign, isBeyondNoise }
}

function figuresBetween(pairs: readonly Pair<CaseResult>[], skillName: string): FigureChange[] {
  const shiftOf = (a: number | null, b: number | null, sign: number, isSure: boolean): FigureChange['shift'] => {
    if (a === null || b === null) return null
    return a === b ? 'same' : !isSure || sign !== Math.sign(b - a) ? 'noise' : b > a ? 'up' : 'down'
  }
  const rate = (name: string, read: (result: CaseResult) => Rate): FigureChange => {
    const { before, after, sign, isBeyondNoise } = compareRates(pairs.map(([a, b]) => [read(a), read(b)]))
    const share = ({ count, of }: Rate): number | null => (of > 0 ? count / of : null)
    const shift = shiftOf(share(before), share(after), sign, isBeyondNoise)
    return { name, before: rateLabel(before), after: rateLabel(after), shift }
  }
  const mean = (
    name: string,
    read: (result: CaseResult) => (number | null)[],
    label: (value: number) => string,
  ): FigureChange => {
    const known = (result: CaseResult): number[] => read(result).filter((value) => value !== null)
    const both = pairs.map(([a, b]) => [known(a), known(b)] as const).filter(([a, b]) => a.length > 0 && b.length > 0)
    const [a, b] = [both.flatMap(([values]) => values), both.flatMap(([, values]) => values)]
    const [x, y] = [meanOf(a).mean, meanOf(b).mean]
    const sign = signOf(both.map(([then, now]) => [meanOf(then).mean, meanOf(now).mean]))
    const text = (value: number | null, of: number): string => (value === null ? 'n/a' : `${label(value)} (of ${of})`)
    return { name, before: text(x, a.length), after: text(y, b.length), shift: shiftOf(x, y, sign, meansDiffer(a, b)) }
  }
  // In a walkthrough it is the tester who passes a case.
  const passes = ({ attempts, samples, verdict }: CaseResult): Rate =>
    rateOf(attempts[0]?.mode === 'headless' ? samples.map(({ result }) => result) : [verdict], 'pass')
  const triggering =
    (expect: Expect, kind: 'pass' | 'fail') =>
    ({ case: each, samples }: CaseResult): Rate =>
      rateOf(
        each.expect === expect && !namesSkill(each.prompt, skillName) ? samples.map((sample) => sample.triggering) : [],
        kind,
      )
  const turns = (key: keyof NonNullable<Sample['turn']>) => (result: CaseResult) =>
    result.samples.map(({ turn }) => turn?.[key] ?? null)
  const scores = ({ case: each, attempts, samples }: CaseResult): (number | null)[] =>
    attempts
      .filter((attempt, index) => each.expect !== 'no-trigger' && scoreCounts(attempt, samples[index]))
      .flatMap(({ reviews }) => reviews.slice(-1).map(scoreOf))
  return [
    rate('Pass rate', passes),
    rate('Trigger rate', triggering('trigger', 'pass')),
    rate('False-trigger rate', triggering('no-trigger', 'fail')),
    mean('Mean score', scores, (value) => value.toFixed(1)),
    mean('Mean time', turns('ms'), seconds),
    mean('Mean reply', turns('characters'), (value) => counted(Math.round(value), 'character')),
    mean('Mean tokens', turns('tokens'), (value) => Math.round(value).toLocaleString('en')),
  ]
}

const KINDS: readonly CaseChange['kind'][] = ['regression', 'fix', 'unknown']

export function compareRuns(before: Run, after: Run): RunComparison {
  // Two runs of one agent each are compared even when it is not the same one.
  const isAcross = agentsOf(before).length === 1 && agentsOf(after).length === 1
  const keyOf = (result: CaseResult): string => `${isAcross ? '' : result.agent} ${result.case.id}`
  const [earlier, later] = [new Map(resultsOf(before).map((each) => [keyOf(each), each])), resultsOf(after)]
  const pairs = later.flatMap((b) => {
    const a = earlier.get(keyOf(b))
    return a && isSameCase(a.case, b.case) ? [[a, b] as const] : []
  })
  const side = ({ verdict, label, attempts }: CaseResult): Side => ({
    verdict,
    label,
    attemptIds: attempts.map(({ id }) => id),
  })
  const cases = pairs
    .filter(([a, b]) => a.verdict !== b.verdict)
    .map(([a, b]): CaseChange => {
      const move = `${a.verdict} ${b.verdict}`
      const kind = move === 'pass fail' ? 'regression' : move === 'fail pass' ? 'fix' : 'unknown'
      return { prompt: b.case.prompt, agent: b.agent, kind, before: side(a), after: side(b) }
    })
  return {
    runs: [before, after].map(({ id, startedAt, revision }) => ({ id, startedAt, revision })),
    changed: changedBetween(
      pairs.flatMap(([a]) => a.attempts),
      pairs.flatMap(([, b]) => b.attempts),
    ),
    cases: cases.sort((x, y) => KINDS.indexOf(x.kind) - KINDS.indexOf(y.kind)),
    shared: pairs.length,
    unshared: earlier.size + later.length - 2 * pairs.length,
    figures: figuresBetween(pairs, after.skillName),
  }
}

/** With the cases that one run did not judge, or a run that measured nothing would read as a clean one. */
export function changesLabel({ cases, shared }: RunComparison): string {
  if (shared === 0) return 'These runs have no case in common'
  const [regressions = 0, fixes, unknown] = KINDS.map((wanted) => cases.filter(({ kind }) => kind === wanted).length)
  return `${counted(regressions, 'regression')}, ${fixes} ${fixes === 1 ? 'fix' : 'fixes'}${unknown ? `, ${unknown} not known` : ''}`
}
