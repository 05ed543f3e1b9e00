import { phrase } from '../../../messages/phrase'
import { PROFILES } from '../../agents/profiles'
import type { Report, Rule } from '../rule'

export const neverTriggers: Rule = {
  id: 'never-triggers',
  check(skill) {
    // Without should-trigger cases the setting is most likely meant.
    const severity = skill.cases.cases.some(({ expect }) => expect === 'trigger') ? 'warning' : 'note'
    return PROFILES.flatMap((profile) => profile.optOuts?.(skill) ?? []).map(
      ({ file, line, message, remedy }): Report => ({
        severity: remedy ? 'error' : severity,
        ...(file && { file }),
        line,
        message,
        remedy: remedy ?? phrase('finding.never-triggers.remove-setting'),
      }),
    )
  },
}
