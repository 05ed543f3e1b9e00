import { closest } from '../../domain/model/words'
import { PROFILES } from '../agents/profiles'
import type { SkillText } from '../skills/front-matter'

export const STANDARD_FIELDS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools']

export const TEXT_FIELDS = ['description', 'when_to_use', 'argument-hint', 'compatibility', 'license']

/** No agent reads these, but Skillwalk does. */
export const OUR_FIELDS = ['version', 'dependencies', 'requires', 'env', 'mcp-servers']

export const ROUTING_FIELD = /^(triggers?([_-]\w+)?|when|priority|keywords|触发.*|优先级)$/i

export const lettersOf = (key: string): string => key.toLowerCase().replace(/[_ -]/g, '').replace('licence', 'license')

/** One spelling of each, the first agent's. Another that a single agent forgives is still a slip everywhere else. */
export const AGENT_FIELDS = PROFILES.flatMap(({ fields = [] }) => fields).filter(
  (key, index, all) => all.findIndex((each) => lettersOf(each) === lettersOf(key)) === index,
)

export const readersOf = (key: string): typeof PROFILES => PROFILES.filter(({ fields }) => fields?.includes(key))

export const KNOWN_FIELDS = [...STANDARD_FIELDS, ...OUR_FIELDS, ...AGENT_FIELDS]

/** The field that an unknown key may be a slip for. */
export function meantField(key: string, { fields }: SkillText): string | null {
  if (KNOWN_FIELDS.includes(key) || ROUTING_FIELD.test(key)) return null
  const absent = KNOWN_FIELDS.filter((known) => !fields.has(known))
  const meant = absent.find((known) => lettersOf(known) === lettersOf(key)) ?? closest(key, absent)
  // A list of `agents` says which ones the skill is for.
  return key === `${meant}s` && fields.get(key)?.source === null ? null : meant
}
