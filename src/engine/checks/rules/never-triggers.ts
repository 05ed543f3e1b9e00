import { groupBy } from '../../../domain/model/group'
import { allOf, anyOf, phrase } from '../../../messages/phrase'
import { PROFILES } from '../../agents/profiles'
import type { Report, Rule } from '../rule'

export const neverTriggers: Rule = {
  id: 'never-triggers',
  check(skill) {
    // The setting is most likely meant, unless the author has labelled a case as one that should trigger.
    const isExpected = skill.cases.cases.some(({ expect, isAssumed }) => expect === 'trigger' && !isAssumed)
    const severity = isExpected ? 'warning' : 'note'
    const found = PROFILES.flatMap(({ name, optOuts }) => optOuts?.(skill).map((each) => ({ ...each, name })) ?? [])
    const settings = groupBy(found, ({ file, line, effect }) =>
      JSON.stringify([file, line, 'message' in effect && effect.message]),
    )
    return [...settings.values()].flatMap((same): Report[] => {
      if (!same[0]) return []
      const { file, line, effect, remedy } = same[0]
      const commands = new Set(same.flatMap((each) => ('command' in each.effect ? each.effect.command : [])))
      const values = { agent: allOf(same.map(({ name }) => name)), count: same.length, command: anyOf([...commands]) }
      return [
        {
          severity: remedy ? 'error' : severity,
          ...(file && { file }),
          line,
          message: 'message' in effect ? effect.message : phrase('finding.never-triggers.command-only', values),
          remedy: remedy ?? phrase('finding.never-triggers.remove-setting'),
        },
      ]
    })
  },
}
