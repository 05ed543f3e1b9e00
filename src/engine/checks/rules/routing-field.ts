import { problem } from '../../../messages/phrase'
import { named, targetAgents } from '../agents'
import { readersOf, ROUTING_FIELD } from '../fields'
import type { Report, Rule } from '../rule'

export const routingField: Rule = {
  id: 'routing-field',
  check: (skill) =>
    [...skill.text.fields]
      .filter(([key]) => ROUTING_FIELD.test(key))
      .map(([key, { line }]): Report => {
        const [readers, targets] = [readersOf(key), targetAgents(skill)]
        const isRead = targets.length > 0 && targets.every((agent) => readers.some(({ id }) => id === agent))
        const found = problem('finding.routing-field', { key, ...named(readers) })
        return { severity: isRead ? 'note' : 'warning', line, ...found }
      }),
}
