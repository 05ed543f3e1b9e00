import { dirname, join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { faultsAmong, type Case, type CaseProblem } from '../../domain/model/case'
import type { Loading } from '../../domain/model/loading'
import type { Problem } from '../../domain/model/problem'
import { workspacesOf, workspaceTraitsOf, type WorkspaceTraits } from '../../domain/model/workspace-notices'
import { routedCases } from '../../domain/results/routing'
import { problemOf, refusal } from '../../messages/problem'
import { loadingsOf } from '../agents/loading'
import { readingOnce } from '../files/read-once'
import { readSkillContent } from '../skills/content'
import { revisionOf } from '../skills/revision'
import type { SkillSettings } from '../skills/settings'
import { readRoster, type Member, type Roster } from './roster'

/** A member, with what a routing run needs of the rest of its folder. */
export interface Entrant extends Member {
  readonly cases: readonly Case[]
  /** Its revision's `triggering`, which has its workspace too. Null if that is not known. */
  readonly ownTriggering: string | null
  readonly workspace: WorkspaceTraits
  readonly faults: readonly CaseProblem[]
  readonly loadings: readonly Loading[]
  readonly settings: Pick<SkillSettings, 'targets' | 'problems'> | null
  /** Why its own cases cannot be sent. It is still installed beside the others. */
  readonly problem: Problem | null
}

export interface Survey extends Roster {
  readonly members: readonly Entrant[]
}

function entrantOf(member: Member): Entrant {
  try {
    const subject = readSkillContent(member.folder)
    const { cases, problems } = subject.cases
    const { targets, problems: unread } = subject.settings
    // It is installed in a folder of its name, and some agents go by the folder.
    const loadings = loadingsOf({ ...subject, folder: join(dirname(member.folder), member.name) })
    // A slice of a string keeps the whole file alive. A clone does not.
    const own = structuredClone({
      ...{ cases: routedCases(cases, member.name), faults: faultsAmong(problems) },
      ...{ loadings, settings: { targets, problems: unread }, problem: subject.text.fault },
    })
    const ownTriggering = revisionOf(subject.text, member.files, subject.cases.workspace).triggering
    const workspace = workspaceTraitsOf(workspacesOf({ ...subject.cases, cases: own.cases }))
    return { ...member, ...own, ownTriggering, workspace }
  } catch (error) {
    return {
      ...member,
      cases: [],
      workspace: [],
      faults: [],
      loadings: [],
      settings: null,
      ownTriggering: null,
      problem: problemOf(error),
    }
  }
}

/** It runs nothing of the library's. */
export async function surveyOf(given: string): Promise<Survey> {
  const roster = await readRoster(given)
  if (roster.members.length + roster.absentees.length < 2) throw refusal('routing.one-skill', { path: roster.root })
  const members: Entrant[] = []
  await readingOnce(async () => {
    for (const member of roster.members) members.push(await breathe(entrantOf(member)))
  })
  return { ...roster, members }
}
