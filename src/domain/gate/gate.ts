import type { Result } from '../model/expectation'
import { groupBy } from '../model/group'
import { keyOf } from '../model/key'
import type { Cell } from '../results/cell'
import type { Results } from '../results/results'
import type { Blocker, GateFacts, Objection } from './blocker'
import { caseObjections } from './case-objections'
import { rateObjections, scoreObjections } from './figure-objections'
import { scriptObjections, structureObjections } from './layer-objections'
import { manualObjections } from './manual'
import { reviewFileObjections, signOffObjections } from './person-objections'
import { routingObjections } from './routing-objections'
import { isSignOffOf, type SignOff, type Waiver } from './sign-off'

export interface Gate {
  readonly ready: boolean
  readonly blockers: readonly Blocker[]
  /** The blockers that the sign-off waives. */
  readonly waived: readonly (Blocker & Pick<Waiver, 'reason'>)[]
  /** Which waiver covers which of those. */
  readonly waivedBy: readonly (readonly [waiverId: string, blockerId: string])[]
  /** The newest sign-off of the skill's current content. */
  readonly signOff: SignOff | null
}

const URGENCY: readonly Blocker['kind'][] = ['failed', 'not-measured', 'stale', 'never-run']
const SHOWN_ATTEMPTS = 24

/** The waiver that covers all of an objection. Undefined if any part of the objection is newer than the sign-off. */
function waiving(signOff: SignOff | null): (objection: Objection) => Waiver | undefined {
  const waivers = new Map(signOff?.waivers.flatMap((waiver) => waiver.covers.map((name) => [name, waiver] as const)))
  return ({ covers, since = '', formerly = [] }) => {
    if (!signOff || since > signOff.createdAt) return undefined
    const names = covers.every((name) => waivers.has(name)) ? covers.slice(0, 1) : [formerly].flat()
    return names.map((name) => waivers.get(name)).find(Boolean)
  }
}

function merged(objections: readonly Objection[]): Blocker[] {
  return [...groupBy(objections, (each) => each.group ?? each).values()]
    .flatMap((group) =>
      group.slice(0, 1).map(({ kind, source, cause, target = null }): Blocker => {
        const covers = group.flatMap((each) => each.covers)
        return {
          ...{ kind, source, cause, target, covers },
          id: keyOf(
            cause.code,
            covers,
            group.map(({ since }) => since),
          ),
          caseIds: group.flatMap(({ caseIds = [] }) => caseIds),
          attemptIds: group.flatMap(({ attemptIds = [] }) => attemptIds).slice(0, SHOWN_ATTEMPTS),
        }
      }),
    )
    .sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind))
}

/** The one answer to "ready or not". */
export function gateOf(results: Results, facts: GateFacts): Gate {
  const signOff = facts.signOffs.find((each) => isSignOffOf(each, facts.skill)) ?? null
  const objections = [
    ...[structureObjections, scriptObjections, manualObjections, reviewFileObjections].flatMap((find) => find(facts)),
    ...[caseObjections, scoreObjections, rateObjections].flatMap((find) => find(results, facts)),
    ...routingObjections(facts),
    ...signOffObjections(signOff, facts),
  ]
  const waiverOf = waiving(signOff)
  const byReason = groupBy(objections, (each) => waiverOf(each)?.reason)
  const blockers = merged(byReason.get(undefined) ?? [])
  const waived = [...byReason].flatMap(([reason, own]) =>
    reason === undefined ? [] : merged(own).map((each) => ({ ...each, reason })),
  )
  const blockerIds = new Map(waived.flatMap(({ id, covers }) => covers.map((name) => [name, id] as const)))
  const pairs = objections.flatMap((each) => {
    const [waiver, blockerId] = [waiverOf(each), blockerIds.get(each.covers[0] ?? '')]
    return waiver && blockerId ? [[waiver.id, blockerId] as const] : []
  })
  const waivedBy = [...new Map(pairs.map((pair) => [pair.join(), pair])).values()]
  return { ready: blockers.length === 0, blockers, waived, waivedBy, signOff }
}

/** The gate's result as `pass`, `fail` or `not-measured`. */
export function verdictOfGate({ ready, blockers }: Gate): Result {
  return ready ? 'pass' : blockers.some(({ kind }) => kind === 'failed') ? 'fail' : 'not-measured'
}

/** The failures that block the release, at cases that one run passed. Those that it shows itself are left out. */
export function standingFailures(
  blockers: readonly Blocker[],
  run: Results,
): (Blocker & { readonly cause: { readonly cell: Cell } })[] {
  const cells = run.cases.flatMap((each) => each.cells)
  const passed = new Set(cells.flatMap(({ state, caseId }) => (state === 'pass' ? [caseId] : [])))
  const shown = new Set(cells.flatMap(({ state, target, caseId }) => (state === 'fail' ? [target + caseId] : [])))
  return blockers.flatMap(({ cause, ...blocker }) =>
    cause.code === 'case-failed' && passed.has(cause.case.id) && !shown.has(cause.cell.target + cause.case.id)
      ? [{ ...blocker, cause }]
      : [],
  )
}
