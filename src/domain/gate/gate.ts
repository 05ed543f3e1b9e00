import type { Result } from '../model/expectation'
import { groupBy } from '../model/group'
import { keyOf } from '../model/key'
import { isSameContent } from '../model/skill'
import type { Cell } from '../results/cell'
import type { Results } from '../results/results'
import type { Blocker, GateFacts, Objection } from './blocker'
import { caseObjections } from './case-objections'
import { rateObjections, scoreObjections } from './figure-objections'
import { scriptObjections, structureObjections } from './layer-objections'
import type { SignOff, Waiver } from './sign-off'

export interface Gate {
  readonly ready: boolean
  readonly blockers: readonly Blocker[]
  /** They would block, but for the sign-off. */
  readonly waived: readonly (Blocker & Pick<Waiver, 'reason'>)[]
  /** The newest one of this content. */
  readonly signOff: SignOff | null
}

const URGENCY: readonly Blocker['kind'][] = ['failed', 'not-measured', 'stale', 'never-run']
const SHOWN_ATTEMPTS = 24

/** The reason for which all of an objection was waived. Undefined if any of it came later. */
function waiving(signOff: SignOff | null): (objection: Objection) => string | undefined {
  const reasons = new Map(
    signOff?.waivers.flatMap(({ covers, reason }) => covers.map((name) => [name, reason] as const)),
  )
  return ({ covers, since = '', formerly = '' }) => {
    if (!signOff || since > signOff.createdAt) return undefined
    return covers.every((name) => reasons.has(name)) ? reasons.get(covers[0] ?? '') : reasons.get(formerly)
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
  const { revision } = facts.skill
  const signOff = facts.signOffs.find((each) => revision && isSameContent(each.revision, revision)) ?? null
  const objections = [
    ...[structureObjections, scriptObjections].flatMap((find) => find(facts)),
    ...[caseObjections, scoreObjections, rateObjections].flatMap((find) => find(results, facts)),
  ]
  const byReason = groupBy(objections, waiving(signOff))
  const blockers = merged(byReason.get(undefined) ?? [])
  const waived = [...byReason].flatMap(([reason, own]) =>
    reason === undefined ? [] : merged(own).map((each) => ({ ...each, reason })),
  )
  return { ready: blockers.length === 0, blockers, waived, signOff }
}

/** What the gate says, in the three words that a program reads. */
export function verdictOfGate({ ready, blockers }: Gate): Result {
  return ready ? 'pass' : blockers.some(({ kind }) => kind === 'failed') ? 'fail' : 'not-measured'
}

/** The failures that block the release, at cases that one run passed. */
export function standingFailures(
  blockers: readonly Blocker[],
  run: Results,
): (Blocker & { readonly cause: { readonly cell: Cell } })[] {
  const passed = new Set(
    run.cases.flatMap(({ cells }) => cells).flatMap(({ state, caseId }) => (state === 'pass' ? [caseId] : [])),
  )
  return blockers.flatMap(({ cause, ...blocker }) =>
    cause.code === 'case-failed' && passed.has(cause.case.id) ? [{ ...blocker, cause }] : [],
  )
}
