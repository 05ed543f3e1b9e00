import type { RunContext } from '../attempts/context'
import { assignmentOf, type Chosen } from '../attempts/planning'
import { learnSkills, secretsOfUser } from '../secrets/sources'
import type { Testable } from '../skills/content'
import { maskOf } from '../store/masking'
import { saveRevision } from '../store/revisions'
import { createRun } from '../store/runs'
import { checkWorkspaces } from '../workspaces/preflight'
import { pinOf, snapshotOfRoster, type Roster } from './roster'

/** Puts on record a sampling that the first load decides. Resolves to its id. */
export type Store = (testable: Testable, chosen: Omit<Chosen, 'runsAhead'>) => Promise<string>

/** Stores the library once, for any number of samplings that have it beside their skill. */
export async function storeBeside(
  { db, env }: Pick<RunContext, 'db' | 'env'>,
  roster: Roster | null,
  label: string | null,
): Promise<Store> {
  const mask = maskOf(db).learn(secretsOfUser(await env))
  learnSkills(mask, roster?.members.map(({ folder }) => folder) ?? [])
  const snapshot = roster && snapshotOfRoster(roster)
  if (snapshot) saveRevision(db, snapshot)
  return async (testable, chosen) => {
    await checkWorkspaces(testable, chosen, await env)
    const { plan, ...assignment } = await assignmentOf(db, testable, { ...chosen, runsAhead: false })
    const library = snapshot && {
      neighbours: [{ name: snapshot.name, revisionId: snapshot.revision.id, isLibrary: true as const }],
      pins: [...plan.pins, pinOf(roster, assignment.folder)],
    }
    // A skill needs its servers only after the load.
    const own = { ...plan, ...library, requiredServers: [] }
    return createRun(db, { ...assignment, plan: own, label }, testable.skill.cases)
  }
}
