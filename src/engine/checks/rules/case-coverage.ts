import { problem } from '../../../messages/phrase'
import type { Report, Rule } from '../rule'

export const caseCoverage: Rule = {
  id: 'case-coverage',
  check({ cases: { cases } }, { min = 10 }) {
    const file = cases[0]?.source?.file
    if (!file) return [{ severity: 'note', line: 1, ...problem('finding.case-coverage.none') }]
    const reports: Report[] = []
    if (!cases.some(({ expect }) => expect === 'no-trigger')) {
      reports.push({ severity: 'warning', file, line: 1, ...problem('finding.case-coverage.no-negative') })
    }
    if (cases.length < min) {
      reports.push({
        severity: 'note',
        file,
        line: 1,
        ...problem('finding.case-coverage.few', { count: cases.length, min }),
      })
    }
    return reports
  },
}
