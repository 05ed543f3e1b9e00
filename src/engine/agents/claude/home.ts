import { cpSync, existsSync, mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../process/environment'
import type { Place, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { expectTraces, lend, namesIn } from '../own-home'
import { homeOf, readUserSettings } from '../user-files'

const STATE = '.claude.json'
/** The look of its terminal, and what it has fetched of the organisation's rules. */
const ALWAYS = /^(keybindings\.json|themes|remote-settings.*|policy-limits.*)$/
/** `CLAUDE.md` may import the files beside it. */
const MINE = /^(settings\.json|skills|commands|agents|rules|output-styles|workflows|.*\.md)$/

const Answers = z.object({
  hasCompletedOnboarding: z.unknown().optional(),
  customApiKeyResponses: z.unknown().optional(),
})
const State = z.looseObject({ primaryApiKey: z.string().nullish().catch(null) })

/** By the user's state file: what the tester has told Claude Code as it started, which no attempt should ask again. */
const answers = new Map<string, z.infer<typeof Answers>>()

export const configFolder = (env: Environment): string => env.CLAUDE_CONFIG_DIR ?? join(homeOf(env), '.claude')
const ownFolder = ({ scratch }: Place): string => join(scratch, 'claude')

function stateFile(env: Environment): string {
  const older = join(configFolder(env), '.config.json')
  return existsSync(older) ? older : join(env.CLAUDE_CONFIG_DIR ?? homeOf(env), STATE)
}

/** Where it keeps a folder for each workspace, whatever its configuration folder is. */
function foldersOutside(env: Environment): string[] {
  const home = homeOf(env)
  const logs =
    process.platform === 'win32'
      ? join(env.LOCALAPPDATA ?? join(home, 'AppData/Local'), 'claude-cli-nodejs/Cache')
      : join(
          process.platform === 'darwin' ? join(home, 'Library/Caches') : (env.XDG_CACHE_HOME ?? join(home, '.cache')),
          'claude-cli-nodejs',
        )
  const temporary = process.platform === 'darwin' ? '/tmp' : (env.TMPDIR ?? tmpdir())
  return [logs, join(env.CLAUDE_CODE_TMPDIR ?? temporary, process.getuid ? `claude-${process.getuid()}` : 'claude')]
}

/** None of the files is a login, so on Windows they are copied: a hard link cannot reach another drive. */
const GIVE =
  process.platform === 'win32'
    ? (from: string, to: string) => cpSync(from, to, { recursive: true, dereference: true })
    : undefined

/** Outside macOS, a Console login is a key in the state file. It goes by the environment, and so stays off the disk. */
export function consoleKey(env: Environment): Environment {
  const { primaryApiKey } = readUserSettings(stateFile(env), State)
  return primaryApiKey ? { ANTHROPIC_API_KEY: primaryApiKey } : {}
}

/** The user's own MCP servers, whose keys an attempt could print. */
export function userServers(env: Environment): unknown {
  return readUserSettings(stateFile(env), State).mcpServers
}

export function keepAnswers(env: Environment, place: Place): void {
  answers.set(stateFile(env), readUserSettings(join(ownFolder(place), STATE), Answers))
}

/** A configuration folder of its own for one place, which takes its history. Returns the variables that point to it. */
export function makeHome(env: Environment, { kind }: Wanted, place: Place): Environment {
  const [theirs, own] = [configFolder(env), ownFolder(place)]
  const isMine = kind === 'mine'
  mkdirSync(own, { recursive: true })
  const lent = namesIn(theirs).filter((name) => ALWAYS.test(name) || (isMine && MINE.test(name)))
  lend(theirs, own, lent, GIVE)
  const { primaryApiKey, projects, mcpServers, ...state } = readUserSettings(stateFile(env), State)
  writePrivately(own, STATE, {
    ...{ ...state, ...answers.get(stateFile(env)), ...(isMine && { mcpServers }) },
    // The tester has told Skillwalk that they trust the skill, and a workspace holds nothing else.
    projects: { [dirname(place.scratch).replaceAll('\\', '/')]: { hasTrustDialogAccepted: true } },
  })
  for (const folder of foldersOutside(env)) expectTraces(place, 'claude', folder)
  return {
    CLAUDE_CONFIG_DIR: own,
    // The login stays where it is, with its lock and its name in the keychain. Empty stands for the usual place.
    CLAUDE_SECURESTORAGE_CONFIG_DIR: env.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? env.CLAUDE_CONFIG_DIR ?? '',
    ...(isMine && { CLAUDE_CODE_PLUGIN_CACHE_DIR: env.CLAUDE_CODE_PLUGIN_CACHE_DIR ?? join(theirs, 'plugins') }),
  }
}
