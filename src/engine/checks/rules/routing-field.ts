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
        message: `\`${key}\` does not affect routing: no agent reads it.`,
        remedy: 'Say when to use the skill in `description`, which is what the model sees.',
      })),
}
