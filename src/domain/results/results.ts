import { AGENT_IDS } from '../model/agent'
import { caseKey, type Case } from '../model/case'
import type { SamplingChoice } from '../model/plan'
import { judgeKey } from '../model/ruling'
import type { Run } from '../model/run'
import type { Revision } from '../model/skill'
import { targetsOf, type Target } from '../model/target'
import { calibrationsOf, type Calibration } from './calibration'
import { asksNothing, cellOf, type Cell, type CellState, type Outdated } from './cell'
import { byTime, type Digest, type Slot } from './digest'
import { countsOf, figuresOf, type Figures } from './figures'
import { gapsOf, isCounted, type Gap, type Scope, type ScopedCell } from './gaps'
import { inScope, placer, type Policy } from './scope'
import { caseFinder, changeSince } from './staleness'

/** Where one case stands. */
export interface CaseResult {
  readonly case: Pick<Case, 'id' | 'prompt' | 'expect'>
  readonly caseKey: string
  /** It says neither whether it should trigger, nor what it expects. */
  readonly isOpen: boolean
  /** It passes when no cell in scope fails, and it has no gap. */
  readonly state: CellState | Gap['state']
  /** One for each declared target, and for each other that it has been tried on. */
  readonly cells: readonly ScopedCell[]
  readonly gaps: readonly Gap[]
  readonly score: number | null
}

export interface TargetResult extends Target {
  readonly scope: Scope
  readonly figures: Figures
}

export interface Results {
  readonly targets: readonly TargetResult[]
  readonly cases: readonly CaseResult[]
  /** Over the targets in scope. */
  readonly figures: Figures
  /** By target key: the current attempts in scope. */
  readonly counted: ReadonlyMap<string, readonly Digest[]>
  /** The models that have judged checklists. */
  readonly judges: readonly Calibration[]
  /** The runs that anything here rests on. */
  readonly runIds: readonly string[]
}

export interface History {
  readonly cases: readonly Case[]
  /** Null when the skill cannot be read, which leaves no attempt current. */
  readonly revision: Revision | null
  /** The attempts that may stand for a case, in any order. */
  readonly digests: readonly Digest[]
  readonly policy: Policy
  /** The attempts are one run's, so a judge also has the agreement that it had reached in the others. */
  readonly isOneRun?: boolean
}

interface Heap {
  readonly counted: Digest[]
  readonly ignored: Digest[]
  readonly outdated: Partial<Record<keyof Cell['outdated'], Outdated>>
}

interface Column {
  readonly target: Target
  /** By case id. */
  readonly heaps: Map<string, Heap>
  isInScope: boolean
  isCurrent: boolean
  /** The runs that its current attempts are of. */
  readonly runIds: Set<string>
}

const newHeap = (): Heap => ({ counted: [], ignored: [], outdated: {} })

/** `flat` is many times slower, and returning the same list lets its count be cached. */
const joined = (lists: readonly Digest[][]): Digest[] =>
  (lists.length === 1 && lists[0]) || ([] as Digest[]).concat(...lists)

/** Gives each undecided attempt the verdict of a calibrated judge. Between two judges, a fail beats a pass. */
export function withRulings(digests: readonly Digest[], judges: readonly Calibration[]): readonly Digest[] {
  const trusted = new Set(judges.filter(({ lacks }) => !lacks).map(judgeKey))
  if (trusted.size === 0) return digests
  return digests.map((digest): Digest => {
    const own = digest.rulings?.filter((each) => each.decides && trusted.has(judgeKey(each))) ?? []
    const ruling = own.find(({ decides }) => decides?.verdict === 'fail') ?? own[0]
    if (!ruling?.decides) return digest
    return { ...digest, ...ruling.decides, judgedBy: { agent: ruling.agent, model: ruling.model } }
  })
}

function sortOut({ cases, revision, digests, policy }: History): Column[] {
  const caseOf = caseFinder(cases.map((each) => ({ ...each, key: caseKey(each) })))
  const columns = new Map<string, Column>()
  const columnOf = (target: Target): Column => {
    if (!columns.has(target.key))
      columns.set(target.key, { target, heaps: new Map(), isInScope: false, isCurrent: false, runIds: new Set() })
    return columns.get(target.key) as Column
  }
  const place = placer(policy)
  policy.targets.forEach(columnOf)
  for (const made of digests.toSorted(byTime)) {
    const snapshot = caseOf(made)
    if (!snapshot) continue
    const digest = made.caseId === snapshot.id ? made : { ...made, caseId: snapshot.id }
    const placing = place(digest)
    const column = columnOf(placing.target)
    let heap = column.heaps.get(snapshot.id)
    if (!heap) column.heaps.set(snapshot.id, (heap = newHeap()))
    const change = (revision ? changeSince(digest, snapshot.key, snapshot.expect, revision) : 'files') ?? placing.change
    const isInScope = inScope(policy, placing.target, digest)
    column.isInScope ||= isInScope
    column.isCurrent ||= !change
    if (!change) {
      const list = isInScope ? heap.counted : heap.ignored
      list.push(digest)
      column.runIds.add(digest.runId)
    } else {
      const { id, runId, startedAt, opinions, verdict, isShared } = digest
      heap.outdated.any = { id, runId, startedAt, revision: digest.revision, change, ...(isShared && { isShared }) }
      if (opinions.some((each) => each.verdict)) heap.outdated.reviewed = heap.outdated.any
      if (verdict === 'fail') heap.outdated.failed = heap.outdated.any
    }
  }
  return [...columns.values()]
}

/**
 * The one answer to where each case stands. Every screen, record and exit code selects from this:
 * the gate with all of a skill's attempts, and a run's own page with that run's.
 */
export function resultsOf(history: History): Results {
  const { cases, policy } = history
  const rank = ({ target: { key, agent, model } }: Column): string => {
    const declared = policy.targets.findIndex((each) => each.key === key)
    return declared < 0 ? `b ${AGENT_IDS.indexOf(agent)} ${model ?? ''} ${key}` : `a ${String(declared).padStart(4)}`
  }
  const judges = calibrationsOf(history.digests, history.isOneRun)
  const columns = sortOut({ ...history, digests: withRulings(history.digests, judges) }).sort((a, b) =>
    rank(a) < rank(b) ? -1 : 1,
  )
  const scopeOf = ({ target, isInScope, isCurrent }: Column): Scope =>
    policy.targets.some(({ key }) => key === target.key) ? 'declared' : !isInScope ? 'out' : isCurrent ? 'in' : 'past'
  const shownIn = ({ counted, ignored }: Heap): Digest[] => (counted.length > 0 ? counted : ignored)
  const countedOf = cases.map(({ id }) => joined(columns.map(({ heaps }) => heaps.get(id)?.counted ?? [])))

  const results = cases.map((snapshot, index): CaseResult => {
    const cells = columns.flatMap((column): ScopedCell[] => {
      const heap = column.heaps.get(snapshot.id) ?? (scopeOf(column) === 'declared' && newHeap())
      if (!heap) return []
      const scope = shownIn(heap) === heap.ignored && heap.ignored.length > 0 ? 'out' : scopeOf(column)
      const cell = cellOf(snapshot, column.target.key, shownIn(heap), heap.outdated)
      const ignored = heap.ignored.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id)
      return [{ ...cell, agent: column.target.agent, scope, ignored }]
    })
    const gaps = gapsOf(snapshot, cells, policy)
    const has = (state: CellState): boolean => cells.some((cell) => isCounted(cell) && cell.state === state)
    return {
      ...{
        cells,
        gaps,
        caseKey: caseKey(snapshot),
        isOpen: asksNothing(snapshot),
        score: countsOf(countedOf[index] ?? []).score,
      },
      case: { id: snapshot.id, prompt: snapshot.prompt, expect: snapshot.expect },
      state: has('fail') ? 'fail' : (gaps[0]?.state ?? (has('pass') ? 'pass' : 'observed')),
    }
  })

  const runIds = new Set(
    columns.flatMap(({ heaps, runIds: own }) => [
      ...own,
      ...[...heaps.values()].flatMap(({ outdated }) => Object.values(outdated).map(({ runId }) => runId)),
    ]),
  )
  // A release's record must bring along whatever calibrated a judge, or failed it.
  for (const { rulings, runId } of history.digests)
    if (rulings?.some(({ compared, controls }) => compared.length > 0 || controls === 'failed')) runIds.add(runId)
  return {
    judges,
    targets: columns.map((column) => ({
      ...column.target,
      scope: scopeOf(column),
      figures: figuresOf([...column.heaps.values()].map(shownIn)),
    })),
    cases: results,
    figures: figuresOf(countedOf),
    counted: new Map(
      columns.map(({ target, heaps }) => [target.key, joined([...heaps.values()].map(({ counted }) => counted))]),
    ),
    runIds: [...runIds].sort(),
  }
}

/** Those of one run, which is asked about its own targets and revision. */
export function resultsOfRun(
  { plan, revision }: Pick<Run, 'plan' | 'revision'>,
  cases: readonly Case[],
  digests: readonly Digest[],
): Results {
  const purpose = purposeOf(plan.sampling)
  const policy = { targets: targetsOf(plan), agents: [], reviews: !plan.sampling, files: {} }
  const own = digests.filter((each) => each.purpose === purpose)
  return resultsOf({ cases, revision, policy, digests: own, isOneRun: true })
}

/** The purpose of the attempts that a run is about. */
export function purposeOf(sampling: SamplingChoice | null): Slot['purpose'] {
  if (sampling?.candidate !== undefined) return 'candidate'
  return sampling?.routing ? 'routing' : 'test'
}
