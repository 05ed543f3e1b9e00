import { counted } from '../../../messages/amounts'
import type { Report, Rule } from '../rule'

export const caseCoverage: Rule = {
  id: 'case-coverage',
  check({ cases: { cases } }, { min = 10 }) {
    const file = cases[0]?.source?.file
    if (!file)
      return [
        {
          severity: 'note',
          line: 1,
          message: 'The skill has no cases that Skillwalk reads.',
          remedy: 'Write some under Cases, or in manual_cases.md.',
        },
      ]
    const reports: Report[] = []
    if (!cases.some(({ expect }) => expect === 'no-trigger')) {
      const message = 'No case says when the skill should not trigger, so false triggers go unseen.'
      reports.push({
        severity: 'warning',
        file,
        line: 1,
        message,
        remedy: 'Add near misses: the same words, another need.',
      })
    }
    if (cases.length < min) {
      reports.push({
        severity: 'note',
        file,
        line: 1,
        message: `The skill has ${counted(cases.length, 'case')}, fewer than ${min}.`,
        remedy: 'Add other wordings, and other near misses.',
      })
    }
    return reports
  },
}
