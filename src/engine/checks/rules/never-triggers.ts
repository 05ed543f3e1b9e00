import { phrase } from '../../../messages/phrase'
import { PROFILES } from '../../agents/profiles'
import type { Report, Rule } from '../rule'

export const neverTriggers: Rule = {
  id: 'never-triggers',
  check(skill) {
    // The setting is most likely meant, unless the author has labelled a case as one that should trigger.
    const isExpected = skill.cases.cases.some(({ expect, isAssumed }) => expect === 'trigger' && !isAssumed)
    const severity = isExpected ? 'warning' : 'note'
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
