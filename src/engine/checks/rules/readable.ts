import { LIMITS } from '../../../domain/model/limits'
import { megabytes } from '../../../messages/amounts'
import { problemOf } from '../../../messages/problem'
import { assertFits } from '../../skills/revision'
import type { Report, Rule, Subject } from '../rule'

const LINK_FAULTS = {
  outside: 'leaves the skill’s repository, so a copy of the skill lacks it',
  loop: 'leads to a folder that holds it',
  dangling: 'leads to nothing, or round to itself',
}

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
    ...skill.badLinks.map(({ path: file, fault }): Report => {
      const message = `The link ${file} ${LINK_FAULTS[fault]}.`
      return { severity: 'warning', file, line: 1, message, remedy: 'Replace it with the file itself, or delete it.' }
    }),
    ...skill.unread.map(({ path: file, cause }): Report => {
      if (cause)
        return {
          severity: 'error',
          file,
          line: 1,
          message: `${file} cannot be read: ${cause}.`,
          remedy: 'Make it readable.',
        }
      const limit = `${megabytes(LIMITS.textFileBytes)} a file and ${megabytes(LIMITS.searchedBytes)} a skill`
      return {
        severity: 'note',
        file,
        line: 1,
        message: `${file} was not checked: the limit is ${limit}.`,
        remedy: 'Look through it yourself for secrets.',
      }
    }),
  ],
}
