import { groupBy } from '../../../domain/model/group'
import { anyOf, phrase } from '../../../messages/phrase'
import { PROFILES } from '../../agents/profiles'
import { hasTarget, named, targetAgents } from '../agents'
import type { Report, Rule } from '../rule'

export const neverTriggers: Rule = {
  id: 'never-triggers',
  check(skill) {
    // The setting is most likely meant, unless the author has labelled a case as one that should trigger.
    const isExpected = skill.cases.cases.some(({ expect, isAssumed }) => expect === 'trigger' && !isAssumed)
    const found = PROFILES.flatMap(
      (profile) => profile.optOuts?.(skill).map((each) => ({ ...each, agent: profile.id, name: profile.name })) ?? [],
    )
    const settings = groupBy(found, ({ file, line, effect }) =>
      JSON.stringify([file, line, typeof effect === 'string' && effect]),
    )
    return [...settings.values()].flatMap((same): Report[] => {
      if (!same[0]) return []
      const { file, line, effect, remedy } = same[0]
      const commands = new Set(same.flatMap((each) => (typeof each.effect === 'string' ? [] : each.effect.command)))
      const values = { ...named(same), command: anyOf([...commands]) }
      const matters = isExpected && (targetAgents(skill).length === 0 || hasTarget(skill, same))
      return [
        {
          severity: remedy ? 'error' : matters ? 'warning' : 'note',
          ...(file && { file }),
          line,
          message: phrase(`finding.never-triggers.${typeof effect === 'string' ? effect : 'command-only'}`, values),
          remedy: remedy ?? phrase('finding.never-triggers.remove-setting'),
        },
      ]
    })
  },
}
