import { closest } from '../../../domain/model/words'
import { PROFILES } from '../../agents/profiles'
import { OUR_FIELDS, ROUTING_FIELD, STANDARD_FIELDS } from '../fields'
import type { Rule } from '../rule'

const KNOWN = [...STANDARD_FIELDS, ...OUR_FIELDS, ...PROFILES.flatMap(({ fields }) => fields?.names ?? [])]

export const unknownField: Rule = {
  id: 'unknown-field',
  check: ({ text }) =>
    [...text.fields]
      .filter(([key]) => !KNOWN.includes(key) && !ROUTING_FIELD.test(key))
      .map(([key, { line }]) => {
        const meant = closest(
          key,
          KNOWN.filter((known) => !text.fields.has(known)),
        )
        const remedy = meant
          ? `Did you mean \`${meant}\`?`
          : 'Move it under `metadata`, where strict validators accept it.'
        return { severity: meant ? 'warning' : 'note', line, message: `No agent reads \`${key}\`.`, remedy }
      }),
}
