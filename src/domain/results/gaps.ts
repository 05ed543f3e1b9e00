import type { AgentId } from '../model/agent'
import type { Case } from '../model/case'
import { PIN_KINDS } from '../model/plan'
import { asksNothing, type Cell, type CellState, type Outdated } from './cell'
import type { Policy } from './scope'

/** A result that a case still needs. */
export interface Gap {
  /** A pass on a declared target, on a target that it was tried on, on an agent or anywhere; or a tester's pass. */
  readonly need: 'declared' | 'tried' | 'agent' | 'any' | 'review'
  readonly state: 'blocked' | Extract<CellState, 'not-measured' | 'not-judged' | 'stale' | 'never-run'>
  readonly agent: AgentId | null
  /** The cell that comes nearest to giving it. */
  readonly cell: Cell | null
  readonly outdated: Outdated | null
}

/** A cell, with where it stands to the release. */
export interface ScopedCell extends Cell {
  readonly agent: AgentId
  readonly scope: Scope
  /** The ids of the failed attempts that are out of scope. */
  readonly ignored: readonly string[]
}

/** A `past` target has no current attempt, and is not declared. */
export type Scope = 'declared' | 'in' | 'out' | 'past'

export function isCounted({ scope }: { readonly scope: Scope }): boolean {
  return scope === 'declared' || scope === 'in'
}

const NEAREST = ['not-judged', 'not-measured', 'stale', 'never-run'] as const

function isSettled({ state }: Cell): boolean {
  return state === 'pass' || state === 'fail' || state === 'observed'
}

/** Newest first, but where the case last failed comes before all: that is where to look again. */
function byOutdated(cells: readonly ScopedCell[], kind: keyof Cell['outdated']): ScopedCell[] {
  const rank = ({ outdated }: Cell): string =>
    `${Number(outdated.failed?.id === outdated[kind]?.id)} ${outdated[kind]?.startedAt}`
  return cells.filter(({ outdated }) => outdated[kind]).sort((a, b) => (rank(a) < rank(b) ? 1 : -1))
}

function passGap(need: Gap['need'], cells: readonly ScopedCell[], agent: AgentId | null = null): Gap {
  const state = NEAREST.find((each) => cells.some((cell) => cell.state === each)) ?? 'never-run'
  const alike = cells.filter((each) => each.state === state)
  const cell = (state === 'stale' ? byOutdated(alike, 'any') : alike)[0] ?? null
  return {
    need,
    state,
    cell,
    agent: agent ?? cell?.agent ?? null,
    outdated: (state === 'stale' && cell?.outdated.any) || null,
  }
}

export function reviewGap(cells: readonly ScopedCell[]): Gap {
  const blocked = cells.find(({ opinions }) => opinions.some(({ verdict }) => verdict === 'blocked'))
  const [stale] = blocked ? [] : byOutdated(cells, 'reviewed')
  const cell = blocked ?? stale ?? null
  const state = blocked ? 'blocked' : stale ? 'stale' : 'never-run'
  return { need: 'review', state, cell, agent: cell?.agent ?? null, outdated: stale?.outdated.reviewed ?? null }
}

export function gapsOf(snapshot: Case, all: readonly ScopedCell[], { agents, reviews }: Policy): Gap[] {
  const known = all.filter(({ scope }) => scope !== 'out')
  const open = known.filter((cell) => !isSettled(cell))
  // A verdict is needed where a sampling asked for one, and where a case failed, even if the agent settings have changed since.
  const isOwed = ({ state, sampled, failures, outdated }: Cell): boolean =>
    failures.length > 0 ||
    PIN_KINDS.some((kind) => kind === outdated.failed?.change) ||
    (state === 'not-measured' && sampled > 0 && !asksNothing(snapshot))
  const gaps = open.flatMap((cell) =>
    cell.scope === 'declared' ? passGap('declared', [cell]) : isOwed(cell) ? passGap('tried', [cell]) : [],
  )
  for (const agent of agents) {
    const own = known.filter((cell) => cell.agent === agent)
    if (!own.some(isSettled) && !gaps.some((gap) => gap.agent === agent)) gaps.push(passGap('agent', own, agent))
  }
  if (reviews && known.every((cell) => cell.reviews.verdict === 'not-measured')) return [...gaps, reviewGap(known)]
  return gaps.length > 0 || known.some(isSettled) ? gaps : [passGap('any', known)]
}
