import { phrase } from '../../../messages/phrase'
import type { Rule } from '../rule'

export const caseFile: Rule = {
  id: 'case-file',
  check: ({ cases }) =>
    cases.problems.map(({ isNote, fields, ...problem }) => ({
      severity: isNote ? 'note' : 'warning',
      ...problem,
      remedy: phrase(isNote ? 'finding.case-file.skipped' : 'finding.case-file.not-tested'),
    })),
}
