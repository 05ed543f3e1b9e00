import { isPhrase } from '../../../domain/model/phrase'
import { codeOf } from '../../../messages/json'
import { problem } from '../../../messages/phrase'
import { loadingsOf } from '../../agents/loading'
import { WHY } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { escapeDashes } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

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

/** What the table of agents shows and no other rule reports. */
export const agentLoading: Rule = {
  id: 'agent-loading',
  check: (skill) => [
    ...earlyEnds(skill),
    ...loadingsOf(skill).flatMap(({ name, cutAt, reason, preview }): Report[] => {
      if (isPhrase(reason) && codeOf(reason) === WHY.linkedFile.phrase) {
        return [{ severity: 'warning', line: 1, ...problem('finding.agent-loading.linked-file', { agent: name }) }]
      }
      if (!cutAt || !preview?.endsWith('…') || !skill.text.fields.has('when_to_use')) return []
      const cut = problem('finding.agent-loading.cut', { agent: name, limit: cutAt })
      return [{ severity: 'warning', line: lineOfField(skill, 'when_to_use'), ...cut }]
    }),
  ],
}
