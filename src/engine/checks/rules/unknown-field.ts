import { closest } from '../../../domain/model/words'
import { PROFILES } from '../../agents/profiles'
import { OUR_FIELDS, ROUTING_FIELD, STANDARD_FIELDS } from '../fields'
import { moveUnderMetadata, renameField } from '../fixes/fields'
import type { Report, Rule } from '../rule'

const KNOWN = [...STANDARD_FIELDS, ...OUR_FIELDS, ...PROFILES.flatMap(({ fields }) => fields?.names ?? [])]
/** These only describe a skill. Any other may be read, where it stands, by a tool that Skillwalk does not know. */
const DESCRIBES =
  /^(authors?|maintainer|owner|title|category|created|(last[_-])?updated|date(_added)?|source|repo(sitory)?|status|visibility)$/

const letters = (key: string): string => key.toLowerCase().replace(/[_ -]/g, '').replace('licence', 'license')

/** A slip in `description` leaves no doubt. Elsewhere only capitals and hyphens do: `agents` may not mean `agent`. */
const isSurely = (key: string, meant: string): boolean =>
  letters(key) === letters(meant) || (meant === 'description' && /^d[a-z]{8,11}$/i.test(key))

export const unknownField: Rule = {
  id: 'unknown-field',
  check: (skill) =>
    [...skill.text.fields]
      .filter(([key]) => !KNOWN.includes(key) && !ROUTING_FIELD.test(key))
      .map(([key, { line, source }]): Report => {
        const message = `No agent reads \`${key}\`.`
        const absent = KNOWN.filter((known) => !skill.text.fields.has(known))
        const meant = absent.find((known) => letters(known) === letters(key)) ?? closest(key, absent)
        // A list of `agents` says which ones the skill is for.
        if (meant && !(key === `${meant}s` && source === null)) {
          const fix = isSurely(key, meant) ? renameField(skill, key, meant) : undefined
          return { severity: 'warning', line, message, remedy: `Did you mean \`${meant}\`?`, fix }
        }
        const fix = source !== null && DESCRIBES.test(key) ? moveUnderMetadata(skill, key) : undefined
        return {
          severity: 'note',
          line,
          message,
          remedy: 'Move it under `metadata`, where strict validators accept it.',
          fix,
        }
      }),
}
