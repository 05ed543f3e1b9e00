import { isSameCase, namesSkill, type Expect } from './case'
import { meansDiffer, ratesDiffer } from './noise'
import { resultsOf, type CaseResult } from './results'
import { scoreOf } from './rubric'
import type { AgentId, Attempt, Run } from './run'
import type { Sample } from './sample'
import { agentsOf } from './sampling'
import { setupLabel } from './setup'
import { meanOf, rateLabel, rateOf, type Rate } from './statistics'
import { counted, seconds } from './words'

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

const PINNED: Record<string, (attempt: Attempt) => string | null> = {
  description: ({ revision }) => revision.triggering,
  instructions: ({ revision }) => revision.instructions,
  'scripts or other files': ({ revision }) => revision.files,
  agent: ({ agent }) => agent,
  model: ({ model }) => model,
  'reasoning effort': ({ effort }) => effort ?? '',
  'agent version': ({ agentVersion }) => agentVersion,
  'set-up': ({ setup }) => setup && setupLabel(setup) + setup.rule,
  'live or headless': ({ mode }) => mode,
}

function changedBetween(before: readonly CaseResult[], after: readonly CaseResult[]): string[] {
  return Object.entries(PINNED).flatMap(([name, read]) => {
    const [a, b] = [before, after].map((side) =>
      [...new Set(side.flatMap(({ attempts }) => attempts.flatMap((each) => read(each) ?? [])))].sort(),
    )
    return a?.length && b?.length && a.join() !== b.join() ? [name] : []
  })
}

function figuresBetween(
  before: readonly CaseResult[],
  after: readonly CaseResult[],
  skillName: string,
): FigureChange[] {
  const shiftOf = (a: number | null, b: number | null, differs: () => boolean): FigureChange['shift'] =>
    a === null || b === null ? null : a === b ? 'same' : !differs() ? 'noise' : b > a ? 'up' : 'down'
  const rate = (name: string, read: (side: readonly CaseResult[]) => Rate): FigureChange => {
    const [a, b] = [read(before), read(after)]
    const share = ({ count, of }: Rate): number | null => (of > 0 ? count / of : null)
    return {
      name,
      before: rateLabel(a),
      after: rateLabel(b),
      shift: shiftOf(share(a), share(b), () => ratesDiffer(a, b)),
    }
  }
  const mean = (
    name: string,
    read: (result: CaseResult) => (number | null)[],
    label: (value: number) => string,
  ): FigureChange => {
    const [a = [], b = []] = [before, after].map((side) => side.flatMap(read).filter((value) => value !== null))
    const [x = null, y = null] = [a, b].map((values) => meanOf(values).mean)
    const text = (value: number | null, of: number): string => (value === null ? 'n/a' : `${label(value)} (of ${of})`)
    return { name, before: text(x, a.length), after: text(y, b.length), shift: shiftOf(x, y, () => meansDiffer(a, b)) }
  }
  const triggering = (expect: Expect, kind: 'pass' | 'fail') => (side: readonly CaseResult[]) => {
    const own = side.filter(({ case: each }) => each.expect === expect && !namesSkill(each.prompt, skillName))
    return rateOf(
      own.flatMap(({ samples }) => samples.map((sample) => sample.triggering)),
      kind,
    )
  }
  const turns = (key: keyof NonNullable<Sample['turn']>) => (result: CaseResult) =>
    result.samples.map(({ turn }) => turn?.[key] ?? null)
  const scores = ({ case: each, attempts }: CaseResult): (number | null)[] =>
    each.expect === 'no-trigger' ? [] : attempts.flatMap(({ reviews }) => reviews.slice(-1).map(scoreOf))
  return [
    rate('Pass rate', (side) =>
      rateOf(
        side.flatMap(({ samples }) => samples.map(({ result }) => result)),
        'pass',
      ),
    ),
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
    return a && isSameCase(a.case, b.case) ? [{ a, b }] : []
  })
  const side = ({ verdict, label, attempts }: CaseResult): Side => ({
    verdict,
    label,
    attemptIds: attempts.map(({ id }) => id),
  })
  const cases = pairs
    .filter(({ a, b }) => a.verdict !== b.verdict)
    .map(({ a, b }): CaseChange => {
      const move = `${a.verdict} ${b.verdict}`
      const kind = move === 'pass fail' ? 'regression' : move === 'fail pass' ? 'fix' : 'unknown'
      return { prompt: b.case.prompt, agent: b.agent, kind, before: side(a), after: side(b) }
    })
  const [a, b] = [pairs.map((pair) => pair.a), pairs.map((pair) => pair.b)]
  return {
    runs: [before, after].map(({ id, startedAt, revision }) => ({ id, startedAt, revision })),
    changed: changedBetween(a, b),
    cases: cases.sort((x, y) => KINDS.indexOf(x.kind) - KINDS.indexOf(y.kind)),
    shared: pairs.length,
    unshared: earlier.size + later.length - 2 * pairs.length,
    figures: figuresBetween(a, b, after.skillName),
  }
}
