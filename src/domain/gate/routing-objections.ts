import { caseKey, type Case } from '../model/case'
import { groupBy } from '../model/group'
import { memo } from '../model/memo'
import { changedPin, keyed, placeOf, type Target } from '../model/target'
import { byTime, type Digest } from '../results/digest'
import { firstLoadOf, libraryPin, routedCases, routingTally, withoutLibrary } from '../results/routing'
import { caseFinder } from '../results/staleness'
import type { Tally } from '../results/tally'
import type { GateFacts, Objection } from './blocker'
import { COVERS } from './sign-off'

/** One case's routing attempts on one target, with one state of the library, which have a verdict. */
interface Standing {
  readonly case: Case
  readonly target: Target
  readonly digests: readonly Digest[]
  readonly tally: Tally
  readonly isCurrent: boolean
}

/** The library stands in for a declared target's neighbours, and no command runs before a load. */
function isInScope({ declared, settings: { agents } }: GateFacts, { target, model }: Digest): boolean {
  const plainKey = (each: Target): string =>
    keyed({ ...each, pins: [], allowsCommands: false, allowsUnconfined: false }).key
  if (agents.includes(target.agent) || declared.length + agents.length === 0) return true
  const keys = [target, { ...target, model }].map(plainKey)
  return declared.some((each) => keys.includes(plainKey(each.target)))
}

/** By the name that was asked for, or by the one that the agent reported. */
function isSameModel(a: Digest, b: Digest): boolean {
  return a.target.model === b.target.model || (a.model !== null && a.model === b.model)
}

/** For each case, agent and model: its current verdicts, or else those of its last run. Older ones are forgotten. */
export const routingStandings = memo((facts: GateFacts): Standing[] => {
  const { skill, files } = facts
  const routing = facts.digests.filter(({ purpose }) => purpose === 'routing').sort(byTime)
  if (routing.length === 0) return []
  const caseOf = caseFinder(
    routedCases(skill.cases, skill.name).map((each) => ({ id: each.id, key: caseKey(each), case: each })),
  )
  // The library's pin has every description, but only the revision has the skill's workspace.
  const groups = groupBy(routing, (each) => `${each.target.key} ${each.revision.triggering} ${each.caseKey}`)
  const settled = [...groups.values()].flatMap((digests) => {
    const last = digests.at(-1)
    const now = last && isInScope(facts, last) && caseOf(last)
    const tally = routingTally(digests)
    if (!last || !now || tally.verdict === 'not-measured') return []
    const { target } = last
    const isCurrent =
      now.key === last.caseKey &&
      last.revision.triggering === skill.revision?.triggering &&
      target.pins.every((pin) => pin.kind !== 'library' || placeOf(pin) in files) &&
      !changedPin(target, files)
    return [{ case: now.case, target: withoutLibrary(target), digests, tally, isCurrent, last }]
  })
  settled.sort((a, b) => byTime(a.last, b.last))
  return [...groupBy(settled, (each) => `${each.target.agent} ${each.case.id}`).values()].flatMap((own) =>
    own.filter(({ isCurrent, last }) => {
      const alike = own.filter((each) => isSameModel(each.last, last))
      return alike.some((each) => each.isCurrent) ? isCurrent : last.runId === alike.at(-1)?.last.runId
    }),
  )
})

/** Routing is never required. A case that it has failed blocks until a later routing run passes it. */
export function routingObjections(facts: GateFacts): Objection[] {
  return routingStandings(facts)
    .filter(({ tally }) => tally.verdict === 'fail')
    .map(({ case: { id, prompt }, target, digests, isCurrent }): Objection => {
      const failed = digests.filter(({ triggering }) => triggering === 'fail')
      const takers = [...groupBy(failed, (each) => firstLoadOf(each, facts.skill.name))]
      const loaded = takers.sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null
      const isNameOnly = failed.some(({ diagnosis }) => diagnosis?.code === 'name-only')
      return {
        ...{ kind: isCurrent ? 'failed' : 'stale', source: 'routing', target, caseIds: [id] },
        cause: {
          code: 'routing',
          prompt,
          loaded,
          isNameOnly,
          isCurrent,
          library: digests.map(libraryPin)[0]?.from ?? null,
        },
        attemptIds: failed.flatMap((each) => (each.isShared ? [] : each.id)),
        covers: failed.map((each) => COVERS.attempt(each.id)),
        group: JSON.stringify(['routing', target.key, isCurrent, loaded]),
      }
    })
}
