import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { DEFAULT_GATE, type GateFacts } from '../../domain/gate/blocker'
import { lossesOf } from '../../domain/gate/release'
import { NOTHING_SHARED, withShared } from '../../domain/gate/shared'
import type { Deletion } from '../../domain/gate/sign-off'
import { faultsAmong } from '../../domain/model/case'
import { groupBy } from '../../domain/model/group'
import { refusal } from '../../messages/problem'
import type { RequirementResult } from '../../domain/model/requirement'
import { NO_SCRIPTS_RUN, standingReport } from '../../domain/model/scripts'
import { lossPhrase } from '../../messages/gate'
import { declaredTargets, readPinned } from '../attempts/pins'
import type { Inspection } from '../checks/inspect'
import { readText } from '../files/text'
import { readReviewFile } from '../review-file/read'
import { readLibraries } from '../routing/roster'
import { storedScripts } from '../scripts/stored'
import { identify } from '../skills/identity'
import { now, type Db } from '../store/database'
import { loadDigests, loadListings, withDigests } from '../store/digests'
import { loadManualResults } from '../store/manual-results'
import { testerName } from '../store/settings'
import { loadDeletions, loadSignOffs } from '../store/sign-offs'
import { unmasked } from './attempts'
import { whenDigested, type OnDigesting } from './digesting'
import type { Gathered } from './gathered'

/** What the release check needs besides the database. */
export interface Standpoint {
  readonly inspection: Inspection
  readonly requirements: readonly RequirementResult[]
  readonly areScriptsRunning: boolean
  readonly onDigesting: OnDigesting
}

function problemLines({ folder, caseProblems }: Inspection['skill']): GateFacts['problemLines'] {
  const byFile = [...groupBy(faultsAmong(caseProblems), ({ file }) => file)]
  return new Map(
    byFile.flatMap(([file, problems]) => {
      try {
        const lines = readText(join(folder, file)).split('\n')
        return problems.map((each) => [each, lines[each.line - 1]?.trim() ?? ''] as const)
      } catch {
        // That it cannot be read is the problem.
        return []
      }
    }),
  )
}

/** It runs nothing of the skill's. */
export async function gatherFacts(
  db: Db,
  { inspection: { skill, subject }, onDigesting, ...given }: Standpoint,
): Promise<Gathered> {
  const skillId = identify(db, skill)
  const { key, runs } = await storedScripts(db, skillId, subject)
  const scripts = key ? standingReport(runs) : { ...NO_SCRIPTS_RUN, state: 'done' as const }
  const reviewFile = readReviewFile(skill.folder)
  const shared = reviewFile?.shared ?? NOTHING_SHARED
  const facts = await whenDigested(db, skillId, onDigesting, () => {
    const byRun = loadDigests(db, skillId)
    const declared = declaredTargets(skill.folder, subject?.settings.targets)
    const deletions = loadDeletions(db, skillId)
    const own = {
      digests: unmasked(db, skill.cases, byRun),
      manualResults: loadManualResults(db, skillId),
      signOffs: loadSignOffs(db, skillId),
    }
    const pins = [...byRun.flatMap((run) => run.slice(0, 1)), ...shared.digests].flatMap(({ target }) => target.pins)
    return {
      ...{ ...given, skill, declared, settings: subject?.settings.gate ?? DEFAULT_GATE },
      ...{ scripts, scriptsKey: key, scriptRuns: runs, problemLines: problemLines(skill) },
      ...withShared(own, shared, deletions),
      ...{ deletions, files: readPinned(skill.folder, pins), reviewFileFault: reviewFile?.fault },
    }
  })
  const files = { ...facts.files, ...(await readLibraries(skill.folder, facts.digests)) }
  return { skillId, folder: skill.folder, facts: { ...facts, files }, reviewFile }
}

/** The runs to delete, each with what would go with it. Throws unless there is a reason for any failure among them. */
export function deletionsOf(
  db: Db,
  { skillId, facts }: Gathered,
  runIds: readonly string[],
  reason: string,
): Deletion[] {
  const losses = lossesOf(facts, runIds)
  const first = losses.find(({ wasCurrent }) => wasCurrent)
  if (first && !reason) throw refusal('stored.deletes-failure', { loss: lossPhrase(first) })
  const listings = withDigests(db, skillId, () => loadListings(db, skillId)).filter(({ id }) => runIds.includes(id))
  return listings.map(({ id, kind, startedAt, agents, revision, attempts }) => ({
    ...{ id: randomUUID(), reason, tester: testerName(db), createdAt: now() },
    run: { id, kind, startedAt, agents, revision, attempts },
    failures: losses.filter(({ runId }) => runId === id),
  }))
}
