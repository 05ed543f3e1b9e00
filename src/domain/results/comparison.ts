import { isSameCase, type Case } from '../model/case'
import { columnKey, nameAmong, type Column, type ColumnName } from '../model/column'
import { groupBy } from '../model/group'
import { opinionsOf } from '../model/opinion'
import { rubricKey } from '../model/rubric'
import type { Attempt, Run } from '../model/run'
import { estimateOf, meanOf, type Estimate, type Mean } from '../model/statistics'
import { verdictIn, type Cell } from './cell'
import { countsOf, scoresIn } from './figures'
import type { ScopedCell } from './gaps'
import { compareRates, isBeyondNoise, signOf, type Paired } from './noise'
import { purposeOf, resultsOfRun } from './results'
import { samplesOf, type Sample } from './sample'
import { activeCases } from './summary'

export interface CaseChange extends ColumnName {
  readonly prompt: string
  readonly kind: (typeof KINDS)[number]
  readonly before: Cell
  readonly after: Cell
}

export type FigureChange = {
  /** Null when a side has nothing to measure. */
  readonly shift: 'same' | 'noise' | 'up' | 'down' | null
} & (
  | ({ readonly name: 'passRate' | 'triggerRate' | 'falseTriggerRate' } & Record<'before' | 'after', Estimate>)
  | ({ readonly name: 'meanScore' | 'turnMs' | 'replyCharacters' | 'tokens' } & Record<'before' | 'after', Mean>)
)

export interface RunComparison {
  readonly runs: readonly (Pick<Run, 'id' | 'kind' | 'startedAt' | 'revision'> & { readonly isCandidate: boolean })[]
  /** What changed between the two runs. With more than one change, the cause of a difference is unknown. */
  readonly changed: readonly (keyof typeof PINNED)[]
  readonly cases: readonly CaseChange[]
  /** The figures are over these alone: the same case in the same column of both. */
  readonly shared: number
  readonly unshared: number
  readonly figures: readonly FigureChange[]
}

/** One case in one column of one run. */
interface Entry {
  readonly column: Column
  readonly case: Case
  readonly cell: ScopedCell
  readonly attempts: readonly Attempt[]
  readonly samples: readonly Sample[]
}

const KINDS = ['regression', 'fix', 'unknown'] as const

const PINNED = {
  description: ({ revision }) => revision.triggering,
  instructions: ({ revision }) => revision.instructions,
  files: ({ revision }) => revision.files,
  agent: ({ agent }) => agent,
  model: ({ model }) => model,
  effort: ({ effort }) => effort ?? '',
  setup: ({ setup }) => setup && JSON.stringify(Object.entries(setup).sort()),
  version: ({ agentVersion }) => agentVersion,
  mode: ({ mode }) => mode,
  rubric: ({ reviews }) => opinionsOf(reviews).map(({ scoring }) => scoring && rubricKey(scoring.rubric))[0] ?? null,
  tester: ({ reviews }) => reviews.at(-1)?.testerId ?? null,
} satisfies Record<string, (attempt: Attempt) => string | null>

function changedBetween(pairs: readonly Paired<Entry>[]): RunComparison['changed'] {
  return (Object.keys(PINNED) as (keyof typeof PINNED)[]).filter((name) => {
    const [a, b] = ([0, 1] as const).map((side) =>
      [...new Set(pairs.flatMap((pair) => pair[side].attempts).flatMap((each) => PINNED[name](each) ?? []))].sort(),
    )
    return a?.length && b?.length && a.join() !== b.join()
  })
}

function figuresBetween(pairs: readonly Paired<Entry>[]): FigureChange[] {
  /** `read` gives null where a side has nothing to measure. A case on several agents still has one vote. */
  const shiftOf = (read: (samples: readonly Sample[]) => number | null): FigureChange['shift'] => {
    const both = pairs
      .map(([a, b]) => ({ id: b.case.id, values: [read(a.samples), read(b.samples)] as const }))
      .filter(({ values }) => !values.includes(null))
    const sign = signOf(both.map(({ values }) => values))
    if (sign === 0) return both.length > 0 ? 'same' : null
    const byCase = [...groupBy(both, ({ id }) => id).values()].map(
      (own) =>
        [meanOf(own.map(({ values }) => values[0])).mean, meanOf(own.map(({ values }) => values[1])).mean] as const,
    )
    return !isBeyondNoise(sign, byCase) ? 'noise' : sign > 0 ? 'up' : 'down'
  }
  const rates = (['passRate', 'triggerRate', 'falseTriggerRate'] as const).map((name): FigureChange => {
    const { before, after } = compareRates(
      pairs.map(([a, b]) => [countsOf(a.samples)[name], countsOf(b.samples)[name]]),
    )
    return { name, before, after, shift: shiftOf((samples) => estimateOf([countsOf(samples)[name]]).share) }
  })
  const mean = (
    name: 'meanScore' | 'turnMs' | 'replyCharacters' | 'tokens',
    read: (samples: readonly Sample[]) => number[],
  ): FigureChange => {
    const both = pairs
      .map(([a, b]) => [read(a.samples), read(b.samples)] as const)
      .filter(([a, b]) => a.length > 0 && b.length > 0)
    const sideOf = (side: 0 | 1): Mean => ({
      ...meanOf(both.map((pair) => meanOf(pair[side]).mean)),
      of: both.flatMap((pair) => pair[side]).length,
    })
    return { name, before: sideOf(0), after: sideOf(1), shift: shiftOf((samples) => meanOf(read(samples)).mean) }
  }
  const turns = (key: keyof NonNullable<Sample['turn']>) => (samples: readonly Sample[]) =>
    samples.flatMap(({ turn }) => turn?.[key] ?? [])
  return [
    ...rates,
    mean('meanScore', scoresIn),
    mean('turnMs', turns('ms')),
    mean('replyCharacters', turns('characters')),
    mean('tokens', turns('tokens')),
  ]
}

/** A candidate description is judged only on triggering, so the other run is judged that way too. */
function onTriggering(run: Run): Run {
  const bare = ({ key, answers, user, ...each }: Case): Case => ({ ...each, expectations: [], followUps: [] })
  const cases = run.cases.map((entry) => ({
    ...{ ...entry, case: bare(entry.case) },
    attempts: entry.attempts.map((attempt) => ({ ...attempt, case: bare(attempt.case), reviews: [] })),
  }))
  return { ...run, cases }
}

function entriesOf(run: Run): Entry[] {
  const [cases, samples] = [activeCases(run), samplesOf(run)]
  const results = resultsOfRun(
    run,
    cases.map((entry) => entry.case),
    samples,
  )
  const counted = new Set([...results.counted.values()].flat())
  const byCell = groupBy(
    samples.filter((each) => counted.has(each)),
    ({ target, caseId }) => target.key + caseId,
  )
  return cases.flatMap((entry, index) =>
    (results.cases[index]?.cells ?? []).map((cell) => {
      const own = byCell.get(cell.target + cell.caseId) ?? []
      return {
        column: { agent: cell.agent, model: results.targets.find(({ key }) => key === cell.target)?.model ?? null },
        case: entry.case,
        cell,
        samples: own,
        attempts: entry.attempts.filter(({ id }) => own.some((each) => each.id === id)),
      }
    }),
  )
}

export function compareRuns(before: Run, after: Run): RunComparison {
  const runs = [before, after].map(({ id, kind, startedAt, revision, plan }) => ({
    ...{ id, kind, startedAt, revision },
    isCandidate: purposeOf(plan.sampling) === 'candidate',
  }))
  const areTests = [before, after].every(({ plan }) => purposeOf(plan.sampling) === 'test')
  const read = (run: Run): Entry[] => entriesOf(areTests ? run : onTriggering(run))
  // Two runs of one column each are compared even when it is not the same one. So is an agent that has one model in each.
  const isAcross = [before, after].every(({ plan }) => plan.agents.length === 1)
  const isByModel = (column: Column): boolean =>
    [before, after].some(({ plan }) => plan.agents.filter(({ agent }) => agent === column.agent).length > 1)
  const placeIn = ({ column, cell }: Entry): string =>
    `${isAcross ? '' : isByModel(column) ? columnKey(column) : column.agent} ${cell.caseId}`
  const [earlier, later] = [new Map(read(before).map((each) => [placeIn(each), each])), read(after)]
  const pairs = later.flatMap((b) => {
    const a = earlier.get(placeIn(b))
    return a && isSameCase(a.case, b.case) ? [[a, b] as const] : []
  })
  const cases = pairs.flatMap(([a, b]): CaseChange[] => {
    const [was, is] = [verdictIn(a.cell), verdictIn(b.cell)]
    const kind = was === 'pass' && is === 'fail' ? 'regression' : was === 'fail' && is === 'pass' ? 'fix' : 'unknown'
    const name = nameAmong(isByModel(b.column) ? [...before.plan.agents, ...after.plan.agents] : [], b.column)
    return was === is ? [] : [{ prompt: b.case.prompt, ...name, kind, before: a.cell, after: b.cell }]
  })
  return {
    runs,
    changed: changedBetween(pairs),
    cases: cases.sort((x, y) => KINDS.indexOf(x.kind) - KINDS.indexOf(y.kind)),
    shared: pairs.length,
    unshared: earlier.size + later.length - 2 * pairs.length,
    figures: figuresBetween(pairs),
  }
}
