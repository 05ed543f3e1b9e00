import { closest } from '../../../domain/model/words'
import { phrase } from '../../../messages/phrase'
import type { Report, Rule } from '../rule'

export const settings = (ruleIds: readonly string[]): Rule => ({
  id: 'settings',
  check: ({ settings: { problems, rules } }) => [
    ...problems.map((fault): Report => ({
      severity: 'error',
      ...fault,
      remedy: phrase('finding.settings.ignored'),
    })),
    ...Object.entries(rules)
      .filter(([id]) => !ruleIds.includes(id))
      .map(([id, { file, line }]): Report => {
        const meant = closest(id, ruleIds)
        return {
          severity: 'warning',
          file,
          line,
          message: phrase('finding.settings.unknown-rule', { id }),
          remedy: meant ? phrase('finding.did-you-mean', { meant }) : phrase('finding.settings.unknown-rule.remedy'),
        }
      }),
  ],
})
