import { phrase } from '../../../messages/phrase'
import { named } from '../agents'
import { KNOWN_FIELDS, lettersOf, meantField, readersOf, ROUTING_FIELD } from '../fields'
import { moveUnderMetadata, renameField } from '../fixes/fields'
import type { Report, Rule } from '../rule'

/** These only describe a skill. Any other may be read, where it stands, by a tool that Skillwalk does not know. */
const DESCRIBES =
  /^(authors?|maintainer|owner|title|category|created|(last[_-])?updated|date(_added)?|source|repo(sitory)?|status|visibility)$/

/** Other tools have fields like these, which mean something else. */
const SPELT_MANY_WAYS = ['display-name', 'dependencies', 'requires', 'env', 'mcp-servers']

/** A slip in `description` leaves no doubt. Elsewhere only capitals and hyphens do: `agents` may not mean `agent`. */
const isSurely = (key: string, meant: string): boolean =>
  (lettersOf(key) === lettersOf(meant) && !SPELT_MANY_WAYS.includes(meant)) ||
  (meant === 'description' && /^d[a-z]{8,11}$/i.test(key))

export const unknownField: Rule = {
  id: 'unknown-field',
  check: (skill) =>
    [...skill.text.fields]
      .filter(([key]) => !KNOWN_FIELDS.includes(key) && !ROUTING_FIELD.test(key))
      .map(([key, { line, source }]): Report => {
        const readers = readersOf(key)
        const message = phrase('finding.unknown-field', { key, ...named(readers) })
        const meant = meantField(key, skill.text)
        if (meant) {
          // An agent that reads only this spelling would lose the field.
          const isSafe = readers.every(({ fields }) => fields?.includes(meant))
          const fix = isSafe && isSurely(key, meant) ? renameField(skill, key, meant) : undefined
          return { severity: 'warning', line, message, remedy: phrase('finding.did-you-mean', { meant }), fix }
        }
        if (readers.length > 0)
          return { severity: 'note', line, message, remedy: phrase('finding.agent-field.elsewhere.remedy') }
        const fix = source !== null && DESCRIBES.test(key) ? moveUnderMetadata(skill, key) : undefined
        return { severity: 'note', line, message, remedy: phrase('finding.unknown-field.remedy'), fix }
      }),
}
