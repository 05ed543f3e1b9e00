import { closest } from '../../../domain/model/words'
import type { Report, Rule } from '../rule'

export const settings = (ruleIds: readonly string[]): Rule => ({
  id: 'settings',
  check: ({ settings: { problems, rules } }) => [
    ...problems.map((problem): Report => ({
      severity: 'error',
      ...problem,
      remedy: 'Until it is corrected, the whole file is ignored.',
    })),
    ...Object.entries(rules)
      .filter(([id]) => !ruleIds.includes(id))
      .map(([id, { file, line }]): Report => {
        const meant = closest(id, ruleIds)
        return {
          severity: 'warning',
          file,
          line,
          message: `There is no rule \`${id}\`.`,
          remedy: meant ? `Did you mean \`${meant}\`?` : 'Each finding shows its rule’s name.',
        }
      }),
  ],
})
