// A COPILOT_HOME for one attempt. It keeps the history, and hides the user's skills in ~/.agents too.
import { mkdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { refusal } from '../../../messages/problem'
import type { Environment } from '../../process/environment'
import type { Cli, Place, StagedSkill, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { mapServers, type McpServer } from '../mcp'
import { withoutMocked } from '../mocked'
import { lend, namesIn } from '../own-home'
import { stringsIn } from '../tool-use'
import { homeOf, installedSkills, readUserSettings, Strings, without } from '../user-files'
import { guardsAmong, lendGuards } from './guards'
import { hooksFor } from './permissions'

/** Linked, and never copied. */
const LOGIN = ['providers.json']
const MINE = [
  ...['copilot-instructions.md', 'instructions', 'agents', 'extensions', 'installed-plugins', 'lsp-config.json'],
  ...['mcp-oauth-config', 'mcp-secrets'],
]
/** What `clean` leaves out of the user's settings, their state and their variables. */
const ADDED = [
  ...['hooks', 'skillDirectories', 'allowedUrls', 'enabledMcpServers', 'connectors', 'subagents', 'statusLine'],
  ...['installedPlugins', 'enabledPlugins', 'extraKnownMarketplaces'],
  ...['COPILOT_SKILLS_DIRS', 'COPILOT_CUSTOM_INSTRUCTIONS_DIRS', 'SKILL_CHAR_BUDGET'],
]
const APPROVING = ['COPILOT_ALLOW_ALL', 'COPILOT_ASSISTED_APPROVAL']
/** They outrank --model. */
const NAMING_MODEL = ['COPILOT_PROVIDER_MODEL_ID', 'COPILOT_PROVIDER_WIRE_MODEL']
const FIXED = {
  ...{ defaultMode: 'interactive', defaultPermissionMode: 'manual', disableAllHooks: false },
  // Memories and exported sessions are kept in the user's account.
  ...{ memory: false, remoteExport: false },
  // It would answer a rate limit with another model.
  continueOnAutoMode: false,
  ...{ autoUpdate: false, banner: 'never', showTipsOnStartup: false, ide: { autoConnect: false } },
}

const Settings = z.looseObject({
  ...{ disabledSkills: Strings, disabledMcpServers: Strings },
  disableAllHooks: z.boolean().default(false),
})
const State = z.looseObject({ installedPlugins: z.array(z.unknown()).catch([]) })
const Servers = z.object({ mcpServers: z.record(z.string(), z.unknown()).default({}) })

const userFolder = (env: Environment): string => env.COPILOT_HOME || join(homeOf(env), '.copilot')

export const homeIn = ({ scratch }: Place): string => join(scratch, 'home')

export interface UserFiles {
  readonly settings: z.infer<typeof Settings>
  /** Who is logged in, and their token too where there is no credential store. */
  readonly state: z.infer<typeof State>
  readonly servers: Readonly<Record<string, unknown>>
  readonly providers: object
}

export function userFiles(env: Environment): UserFiles {
  const read = <Shape>(name: string, shape: z.ZodType<Shape>): Shape =>
    readUserSettings(join(userFolder(env), name), shape)
  return {
    settings: read('settings.json', Settings),
    state: read('config.json', State),
    servers: read('mcp-config.json', Servers).mcpServers,
    providers: read('providers.json', z.looseObject({})),
  }
}

const tokenKeysOf = (state: UserFiles['state']): string[] => Object.keys(state).filter((key) => /tokens$/i.test(key))

/** Offline it uses no account, and a token in its own variable outranks a stored one. */
const usesStoredToken = (env: Environment): boolean => env.COPILOT_OFFLINE !== 'true' && !env.COPILOT_GITHUB_TOKEN

/** A token is kept under its account's name, which would not mark it as a secret. */
export function settingsToMask(env: Environment): unknown[] {
  const user = userFiles(env)
  const tokens = tokenKeysOf(user.state).flatMap((key) => stringsIn(user.state[key]))
  return [user, ...tokens.map((token) => ({ token }))]
}

function formOf(server: McpServer): object {
  return { ...server, type: 'url' in server ? 'http' : 'local', tools: ['*'] }
}

/** The servers that it is to start, in its own form. */
export function serversFor({ servers, settings }: UserFiles, wanted: Wanted): Record<string, unknown> {
  const theirs = wanted.kind === 'mine' ? without(servers, settings.disabledMcpServers) : {}
  return { ...withoutMocked(theirs, wanted.mocked), ...mapServers(wanted.mcpServers, formOf) }
}

/** Ours have to run, and those of a plugin could not then be kept off. */
export function refuseWithoutHooks({ settings, state }: UserFiles, { kind }: Wanted): void {
  if (kind === 'mine' && settings.disableAllHooks && state.installedPlugins.length > 0)
    throw refusal('copilot.hooks-off')
}

function lendOwn(env: Environment, home: string, skillName: string, hasHooks: boolean): void {
  const from = userFolder(env)
  lend(from, home, MINE)
  if (hasHooks) lend(join(from, 'hooks'), join(home, 'hooks'), namesIn(join(from, 'hooks')))
  const roots = [join(from, 'skills'), ...(env.COPILOT_HOME ? [] : [join(homeOf(env), '.agents/skills')])]
  for (const folder of installedSkills(roots, skillName).others)
    lend(dirname(folder), join(home, 'skills'), [basename(folder)])
}

/** Returns the variables that start Copilot CLI in it. */
export function makeHome({ env }: Cli, wanted: Wanted, skill: StagedSkill, isLive: boolean): Environment {
  const [user, home] = [userFiles(env), homeIn(skill)]
  const { settings, state } = user
  const hidden = wanted.kind === 'mine' ? [] : ADDED
  const staged = [skill.name, ...namesIn(dirname(skill.folder))]
  mkdirSync(join(home, 'hooks'), { recursive: true })
  // It runs the files from the last name to the first, and the last answer counts. A wide tilde lets the user's overrule ours.
  writePrivately(home, 'hooks/\uff5eskillwalk.json', hooksFor(isLive))
  lend(userFolder(env), home, LOGIN)
  if (wanted.kind === 'mine') lendOwn(env, home, skill.name, !settings.disableAllHooks)
  else if (!settings.disableAllHooks) lendGuards(join(userFolder(env), 'hooks'), join(home, 'hooks'))

  // No link, since it rewrites this file, and only here can plugins be hidden or a folder be trusted.
  const kept = without(state, [...hidden, ...(usesStoredToken(env) ? [] : tokenKeysOf(state))])
  // Headless, the workspace stays untrusted, so no hook that the model writes there runs.
  writePrivately(home, 'config.json', { ...kept, trustedFolders: isLive ? [skill.workspace] : [] })
  writePrivately(home, 'mcp-config.json', { mcpServers: serversFor(user, wanted) })
  writePrivately(home, 'settings.json', {
    ...without(settings, [...hidden, ...(settings.disableAllHooks ? ['hooks'] : [])]),
    ...(wanted.kind === 'clean' && !settings.disableAllHooks && { hooks: guardsAmong(settings.hooks) }),
    ...FIXED,
    // Both go by name, so what is turned off would take its staged namesake with it.
    disabledSkills: settings.disabledSkills.filter((name) => !staged.includes(name)),
    disabledMcpServers: settings.disabledMcpServers.filter((name) => !Object.hasOwn(wanted.mcpServers, name)),
  })
  const isOtherModel = wanted.model && wanted.model !== (env.COPILOT_PROVIDER_MODEL_ID ?? env.COPILOT_MODEL)
  return { ...without(env, [...hidden, ...APPROVING, ...(isOtherModel ? NAMING_MODEL : [])]), COPILOT_HOME: home }
}
