import { escaped } from '../../domain/judge/expectations/text'
import { PROFILES } from '../agents/profiles'

export const MANIFEST = '.claude-plugin/plugin.json'

/** Where in a workspace the agents look for their settings and skills. */
export const AGENTS_PLACES = [
  ...PROFILES.flatMap(({ configFolder, configFiles = [] }) => [configFolder, ...configFiles]),
  ...['.agents/skills', '.mcp.json'],
]

const OF_AGENTS = new RegExp(`^(${AGENTS_PLACES.map(escaped).join('|')})(/|$)`, 'i')
const CONFIG_FILES = [...PROFILES.flatMap(({ configFiles = [] }) => configFiles), '.mcp.json'].map(escaped).join('|')
const SETTINGS = new RegExp(`^(\\.[\\w-]+/(settings[^/]*\\.json|config\\.toml|hooks\\.json)|${CONFIG_FILES})$`, 'i')
/** With the other spellings that Windows takes for it. */
const OF_GIT = /(^|\/)(\.git[. ]*|git~1)(\/|$)/i

/** A file there would change the agent settings, which are the tester's to choose. */
export const isForAgents = (path: string): boolean => OF_AGENTS.test(path)

/** In an agent's own folder, or in the workspace's root. */
export const isAgentSettings = (path: string): boolean => SETTINGS.test(path)

/** Whether a path in the workspace is one that an author may not fill. */
export const isReserved = (path: string): boolean => isForAgents(path) || OF_GIT.test(path)
