import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { isInside } from '../../paths'
import type { Environment } from '../../process/environment'
import { isWindows } from '../../process/windows'
import type { Place, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { expectTraces, lend, namesIn } from '../own-home'
import { homeOf, readUserSettings } from '../user-files'
import type { Namesakes, Plugin } from './namesakes'
import { configFolder, ownSettings, THEIR_FOLDER } from './settings'

export const SKILLS_FOLDER = '.claude/skills'
const STATE = '.claude.json'
/** The look of its terminal, and what it has fetched of the organisation's rules. */
const ALWAYS = /^(keybindings\.json|themes|remote-settings.*|policy-limits.*)$/
/** `CLAUDE.md` may import the files beside it. */
const MINE = /^(skills|commands|agents|rules|output-styles|workflows|.*\.md)$/

const Answers = z.object({
  hasCompletedOnboarding: z.unknown().optional(),
  customApiKeyResponses: z.unknown().optional(),
})
const State = z.looseObject({ primaryApiKey: z.string().nullish().catch(null) })

/** By the user's state file: what the tester has told Claude Code as it started, which no attempt should ask again. */
const answers = new Map<string, z.infer<typeof Answers>>()

export const ownFolder = ({ scratch }: Place): string => join(scratch, 'claude')
export const stagedIn = ({ workspace }: Place): string[] => namesIn(join(workspace, SKILLS_FOLDER))
/** Empty stands for the usual place. */
const loginFolder = (env: Environment): string => env.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? env.CLAUDE_CONFIG_DIR ?? ''

function stateFile(env: Environment): string {
  const older = join(configFolder(env), '.config.json')
  return existsSync(older) ? older : join(env.CLAUDE_CONFIG_DIR || homeOf(env), STATE)
}

/** Where it keeps a folder for each workspace, whatever its configuration folder is. */
function foldersOutside(env: Environment): string[] {
  const home = homeOf(env)
  const logs = isWindows()
    ? join(env.LOCALAPPDATA ?? join(home, 'AppData/Local'), 'claude-cli-nodejs/Cache')
    : join(
        process.platform === 'darwin' ? join(home, 'Library/Caches') : (env.XDG_CACHE_HOME ?? join(home, '.cache')),
        'claude-cli-nodejs',
      )
  const temporary = process.platform === 'darwin' ? '/tmp' : (env.TMPDIR ?? tmpdir())
  return [logs, join(env.CLAUDE_CODE_TMPDIR ?? temporary, process.getuid ? `claude-${process.getuid()}` : 'claude')]
}

/** None of the files is a login, so on Windows they are copied: a hard link cannot reach another drive. */
const GIVE = isWindows()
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

/** Lends these entries of a folder, less the hidden files in them. */
function lendWithout(from: string, to: string, hidden: readonly string[], names = namesIn(from)): void {
  mkdirSync(to, { recursive: true })
  for (const name of names.filter((each) => !hidden.includes(join(from, each)))) {
    if (hidden.some((file) => isInside(file, join(from, name)))) lendWithout(join(from, name), join(to, name), hidden)
    else lend(from, to, [name], GIVE)
  }
}

/** The folder to load in place of a plugin that holds a copy of the skill. */
export function makeStandIn({ name, path }: Plugin, { files }: Namesakes, { scratch }: Place): string {
  const folder = join(scratch, 'plugins', name)
  lendWithout(path, folder, files)
  return folder
}

/** A copy of the memory that the user keeps for all projects, so that no attempt's notes reach them or the next attempt. */
export function copyMemory(env: Environment, folder: string, place: Place): string {
  const [theirs, own] = [folder.replace(/^~/, () => homeOf(env)), join(ownFolder(place), 'memory')]
  if (existsSync(theirs)) cpSync(theirs, own, { recursive: true, dereference: true })
  return own
}

/** What is there while any Claude Code renews the user's login. */
export function loginLock(env: Environment): string {
  return join(loginFolder(env) || join(homeOf(env), '.claude'), '.oauth_refresh.lock')
}

/** A configuration folder of its own for one place, which takes its history. Returns the variables that point to it. */
export function makeHome(env: Environment, { kind }: Wanted, place: Place, namesakes: Namesakes): Environment {
  const [theirs, own] = [configFolder(env), ownFolder(place)]
  const isMine = kind === 'mine'
  const memory = isMine && existsSync(join(theirs, 'CLAUDE.md')) ? readFileSync(join(theirs, 'CLAUDE.md'), 'utf8') : ''
  const isImported = (name: string): boolean => ['@', '@./'].some((at) => memory.includes(`${at}${name}/`))
  const lent = namesIn(theirs).filter((name) => ALWAYS.test(name) || (isMine && (MINE.test(name) || isImported(name))))
  lendWithout(theirs, own, namesakes.files, lent)
  writePrivately(own, 'settings.json', ownSettings(env, !isMine, stagedIn(place)))
  const { primaryApiKey, projects, mcpServers, ...state } = readUserSettings(stateFile(env), State)
  writePrivately(own, STATE, {
    ...{ ...state, ...answers.get(stateFile(env)), ...(isMine && { mcpServers }) },
    // The tester has told Skillwalk that they trust the skill, and a workspace holds nothing else.
    // Trust in a folder does not reach into a repository below it.
    projects: Object.fromEntries(
      [dirname(place.scratch), place.workspace].map((path) => [
        path.replaceAll('\\', '/'),
        { hasTrustDialogAccepted: true },
      ]),
    ),
  })
  for (const folder of foldersOutside(env)) expectTraces(place, 'claude', folder)
  const plugins = env.CLAUDE_CODE_PLUGIN_CACHE_DIR ?? join(theirs, 'plugins')
  return {
    CLAUDE_CONFIG_DIR: own,
    [THEIR_FOLDER]: env.CLAUDE_CONFIG_DIR ?? '',
    // The login stays where it is, with its lock and its name in the keychain.
    CLAUDE_SECURESTORAGE_CONFIG_DIR: loginFolder(env),
    CLAUDE_CODE_PLUGIN_CACHE_DIR: isMine && existsSync(plugins) ? plugins : join(own, 'plugins'),
  }
}
