import { closest } from '../../domain/model/words'
import { PROFILES } from '../agents/profiles'
import type { SkillText } from '../skills/front-matter'

export const STANDARD_FIELDS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools']

export const TEXT_FIELDS = ['description', 'when_to_use', 'argument-hint', 'compatibility', 'license']

/** No agent reads these, but Skillwalk does. */
export const OUR_FIELDS = ['version', 'dependencies', 'requires', 'env', 'mcp-servers']

export const ROUTING_FIELD = /^(triggers?([_-]\w+)?|when|priority|keywords|触发.*|优先级)$/i

export const lettersOf = (key: string): string => key.toLowerCase().replace(/[_ -]/g, '').replace('licence', 'license')

/** What authors copy, and so may misspell. A rarer agent's field is seldom what a similar word meant. */
const COMMON_FIELDS = [...STANDARD_FIELDS, ...OUR_FIELDS, ...(PROFILES[0]?.fields ?? [])]

const isRespelt = (key: string): boolean =>
  !COMMON_FIELDS.includes(key) && COMMON_FIELDS.some((common) => lettersOf(common) === lettersOf(key))

/** A spelling that one agent forgives is still a slip everywhere else, and `routing-field` has its own finding. */
export const AGENT_FIELDS = [...new Set(PROFILES.flatMap(({ fields = [] }) => fields))].filter(
  (key) => !isRespelt(key) && !ROUTING_FIELD.test(key),
)

export const readersOf = (key: string): typeof PROFILES => PROFILES.filter(({ fields }) => fields?.includes(key))

export const KNOWN_FIELDS = [...STANDARD_FIELDS, ...OUR_FIELDS, ...AGENT_FIELDS]

/** The field that an unknown key may be a slip for. */
export function meantField(key: string, { fields }: SkillText): string | null {
  if (KNOWN_FIELDS.includes(key) || ROUTING_FIELD.test(key)) return null
  const absent = COMMON_FIELDS.filter((known) => !fields.has(known))
  const meant = absent.find((known) => lettersOf(known) === lettersOf(key)) ?? closest(key, absent)
  // A list of `agents` says which ones the skill is for.
  return key === `${meant}s` && fields.get(key)?.source === null ? null : meant
}
