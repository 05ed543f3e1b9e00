import { escaped } from '../../domain/judge/expectations/text'
import { PROFILES } from '../agents/profiles'

/** Where in a workspace the agents look for their settings and skills. */
export const AGENTS_PLACES = [
  ...PROFILES.flatMap(({ configFolder, configFiles = [] }) => [configFolder, ...configFiles]),
  ...['.agents/skills', '.mcp.json'],
]

const OF_AGENTS = new RegExp(`^(${AGENTS_PLACES.map(escaped).join('|')})(/|$)`, 'i')
/** With the other spellings that Windows takes for it. */
const OF_GIT = /(^|\/)(\.git[. ]*|git~1)(\/|$)/i

/** A file there would change the agent settings, which are the tester's to choose. */
export const isForAgents = (path: string): boolean => OF_AGENTS.test(path)

/** Whether a path in the workspace is one that an author may not fill. */
export const isReserved = (path: string): boolean => isForAgents(path) || OF_GIT.test(path)
