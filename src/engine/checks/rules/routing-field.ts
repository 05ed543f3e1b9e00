import { problem } from '../../../messages/phrase'
import { ROUTING_FIELD } from '../fields'
import type { Rule } from '../rule'

export const routingField: Rule = {
  id: 'routing-field',
  check: ({ text }) =>
    [...text.fields]
      .filter(([key]) => ROUTING_FIELD.test(key))
      .map(([key, { line }]) => ({
        severity: 'warning',
        line,
        ...problem('finding.routing-field', { key }),
      })),
}
