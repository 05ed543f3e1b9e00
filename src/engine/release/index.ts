import { DEFAULT_GATE } from '../../domain/gate/blocker'
import { gateOf } from '../../domain/gate/gate'
import { mergeTrend, standingsOf, type Release } from '../../domain/gate/release'
import type { RequirementResult } from '../../domain/model/requirement'
import { NO_SCRIPTS_RUN } from '../../domain/model/scripts'
import { countBySeverity } from '../../domain/model/skill'
import type { RunListing, Sampled } from '../../domain/results/digest'
import { counted } from '../../messages/amounts'
import { scriptLabel } from '../../messages/scripts'
import type { Inspection } from '../checks/inspect'
import { Mask } from '../records/mask'
import { storedReport } from '../scripts/stored'
import type { Db } from '../store/database'
import { digestPart, digestParts, withDigests } from '../store/digests'
import { loadSignOffs } from '../store/sign-offs'

/** Reads only the samplings that are some case's latest on some agent. */
function latestSampled(db: Db, listings: readonly RunListing[], { cases }: Inspection['skill']): Sampled[] {
  const caseIds = db.prepare<[string], string>('SELECT case_id FROM run_cases WHERE run_id = ?').pluck()
  const open = new Map<string, Set<string>>()
  return listings.flatMap(({ id, kind, agents, isCandidate }) => {
    for (const agent of agents) if (!open.has(agent)) open.set(agent, new Set(cases.map((each) => each.id)))
    if (kind !== 'sampling' || isCandidate || agents.every((agent) => open.get(agent)?.size === 0)) return []
    const isWanted = caseIds.all(id).some((caseId) => agents.some((agent) => open.get(agent)?.has(caseId)))
    return isWanted ? digestPart(db, id, 'sampled').filter(({ agent, caseId }) => open.get(agent)?.delete(caseId)) : []
  })
}

/** Gathers what the gate goes by. It runs nothing of the skill's. */
export async function loadRelease(
  db: Db,
  { skill, subject }: Inspection,
  requirements: readonly RequirementResult[],
): Promise<Release> {
  const scripts = subject ? await storedReport(db, subject) : NO_SCRIPTS_RUN
  const { error, warning } = countBySeverity(skill.findings)
  return withDigests(db, skill, () => {
    const listings = digestParts(db, skill, 'listing')
    const reviewed = digestParts(db, skill, 'reviewed').flat()
    const mask = new Mask({})
    const cases = standingsOf(skill, { sampled: latestSampled(db, listings, skill), reviewed }, (each) =>
      mask.all(each),
    )
    const signOffs = loadSignOffs(db, skill)
    const settings = subject?.settings.gate ?? DEFAULT_GATE
    return {
      ...{ cases, signOffs, revision: skill.revision },
      checked: `Structure: ${counted(error, 'error')}, ${counted(warning, 'warning')}. Script tests: ${scripts ? scriptLabel(scripts) : 'never run'}.`,
      gate: gateOf({ skill, scripts, requirements, cases, signOffs, settings }),
      trend: mergeTrend(digestParts(db, skill, 'trend').reverse().flat()),
      latestRunId: listings.find(({ isCandidate }) => !isCandidate)?.id ?? null,
    }
  })
}
