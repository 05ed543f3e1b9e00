import { LIMITS } from '../../../domain/model/limits'
import { problem } from '../../../messages/phrase'
import { problemOf } from '../../../messages/problem'
import { assertFits } from '../../skills/revision'
import type { Report, Rule, Subject } from '../rule'

const MB = 1024 * 1024

function tooLarge({ belonging }: Subject): Report[] {
  try {
    assertFits(belonging.files)
    return []
  } catch (error) {
    return [{ severity: 'error', line: 1, ...problemOf(error) }]
  }
}

export const readable: Rule = {
  id: 'readable',
  check: (skill) => [
    ...tooLarge(skill),
    ...skill.badLinks.map(({ path: file, fault }): Report => ({
      severity: 'warning',
      file,
      line: 1,
      ...problem(`finding.readable.link-${fault}`, { file }),
    })),
    ...skill.unread.map(({ path: file, cause }): Report => {
      if (cause) return { severity: 'error', file, line: 1, ...problem('finding.readable.unreadable', { file, cause }) }
      const limits = { perFile: Math.round(LIMITS.textFileBytes / MB), perSkill: Math.round(LIMITS.searchedBytes / MB) }
      return { severity: 'note', file, line: 1, ...problem('finding.readable.not-checked', { file, ...limits }) }
    }),
  ],
}
