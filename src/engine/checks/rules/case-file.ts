import type { Rule } from '../rule'

export const caseFile: Rule = {
  id: 'case-file',
  check: ({ cases }) =>
    cases.problems.map(({ isNote, fields, ...problem }) => ({
      severity: isNote ? 'note' : 'warning',
      ...problem,
      remedy: isNote ? 'The cases are read without it.' : 'Until it is corrected, this part is not tested as written.',
    })),
}
