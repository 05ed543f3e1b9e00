import type { Rule } from '../rule'

export const caseFile: Rule = {
  id: 'case-file',
  check: ({ cases }) =>
    cases.problems.map((problem) => ({
      severity: 'warning',
      ...problem,
      remedy: 'Until it is corrected, this part is not tested as written.',
    })),
}
