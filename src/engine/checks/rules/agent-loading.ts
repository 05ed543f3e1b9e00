import { groupBy } from '../../../domain/model/group'
import type { Loading } from '../../../domain/model/loading'
import { codeOf, firstOf } from '../../../messages/json'
import { problem } from '../../../messages/phrase'
import { loadingsOf } from '../../agents/loading'
import { WHY, type Profile } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { droppedFor, hasTarget, named } from '../agents'
import { escapeDashes } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'
import { description } from './description'
import { fileName } from './file-name'
import { frontMatter } from './front-matter'
import { name } from './name'

/** These have a finding of their own, or are the same for every skill. */
const TOLD_ELSEWHERE = [WHY.bom.phrase, WHY.linkedFile.phrase, 'loading.names-only']

const profileOf = ({ agent }: Loading): Profile | undefined => PROFILES.find(({ id }) => id === agent)

const cutsWhenToUse = ({ preview, passages }: Loading): boolean =>
  Boolean(preview?.endsWith('…')) && passages.some(({ field, lost }) => field === 'when_to_use' && lost)

export const isCutReported = (skill: Subject, loading: Loading): boolean =>
  cutsWhenToUse(loading) || Boolean(profileOf(loading)?.endsEarlyAt?.(skill))

function earlyEnds(skill: Subject): Report[] {
  return PROFILES.flatMap((profile): Report[] => {
    const line = profile.endsEarlyAt?.(skill)
    if (!line) return []
    const { result } = loadingsOf(skill).find(({ agent }) => agent === profile.id) ?? {}
    const { message, remedy } = problem('finding.agent-loading.ends-early', {
      agent: profile.name,
      loss: result === 'no-description' ? 'all' : result,
    })
    return [{ severity: 'warning', line, message, remedy, fix: escapeDashes(skill, line) }]
  })
}

function linked(skill: Subject): Report[] {
  const agents = droppedFor(skill, 'loading.linked-file')
  if (agents.length === 0) return []
  const severity = hasTarget(skill, agents) ? 'error' : 'warning'
  return [{ severity, line: 1, ...problem('finding.agent-loading.linked-file', named(agents)) }]
}

/** An error in the front matter is the cause to mend first, and already stops the release. */
function hasFault(skill: Subject): boolean {
  return [fileName, frontMatter, name, description].some((rule) => {
    const tuned = skill.settings.rules[rule.id]?.severity
    return rule.check(skill, {}).some(({ severity }) => (tuned ?? severity) === 'error')
  })
}

/** Sound front matter that some agents cannot read. It is only a note unless one of them is a target. */
function refusals(skill: Subject): Report[] {
  const refusing = loadingsOf(skill).filter((each) => {
    if (!['dropped', 'no-description'].includes(each.result) || TOLD_ELSEWHERE.includes(codeOf(each.reason)))
      return false
    const profile = profileOf(each)
    return !profile?.optOuts?.(skill).length && !profile?.endsEarlyAt?.(skill)
  })
  if (refusing.length === 0 || hasFault(skill)) return []
  const causes = groupBy(refusing, ({ result, reason }) => `${result} ${codeOf(reason)}`)
  return [...causes.values()].map((agents): Report => {
    const isDropped = agents[0]?.result === 'dropped'
    const isTarget = hasTarget(skill, agents)
    const values = { ...named(agents), isDropped, isTarget, reason: firstOf(agents[0]?.reason ?? '') }
    const severity = !isTarget ? 'note' : isDropped ? 'error' : 'warning'
    return { severity, line: 1, ...problem('finding.agent-loading.refused', values) }
  })
}

/** What the table of agents shows and no other rule reports. */
export const agentLoading: Rule = {
  id: 'agent-loading',
  check: (skill) => [
    ...earlyEnds(skill),
    ...linked(skill),
    ...refusals(skill),
    ...loadingsOf(skill)
      .filter(cutsWhenToUse)
      .map(({ name: agent, cutAt: limit }): Report => ({
        severity: 'warning',
        line: lineOfField(skill, 'when_to_use'),
        ...problem('finding.agent-loading.cut', { agent, limit }),
      })),
  ],
}
