import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseEnv } from 'node:util'
import { z } from 'zod'
import type { Cli, Place, StagedSkill, Wanted } from '../agent'
import { TAP, writePrivately } from '../channels'
import { mapServers } from '../mcp'
import { lend } from '../own-home'
import { entriesOf, homeOf, installedSkills, readUserSettings } from '../user-files'
import { telemetryFile } from './telemetry'

const VARIABLES = ['.env', '.gemini/.env']
/** Linked, and never copied: the login, and the rules by which the user forbids things. */
const ALWAYS = [
  ...[...VARIABLES, '.gemini/oauth_creds.json', '.gemini/google_accounts.json'],
  ...['.gemini/gemini-credentials.json', '.gemini/installation_id', '.gemini/policies'],
]
const MINE = ['GEMINI.md', 'extensions', 'commands', 'agents', 'mcp-oauth-tokens.json', 'mcp-server-enablement.json']
const SKILL_FOLDERS = ['.gemini/skills', '.agents/skills']
const HOOKS = ['SessionStart', 'BeforeAgent', 'AfterAgent', 'Notification']

const Section = z.looseObject({}).default({})
const UserSettings = z.looseObject({
  mcpServers: Section,
  hooks: z.record(z.string(), z.unknown()).default({}),
  general: Section,
  tools: Section,
  ui: Section,
})

const userHome = ({ env }: Pick<Cli, 'env'>): string => env.GEMINI_CLI_HOME ?? homeOf(env)
const userSettings = (cli: Pick<Cli, 'env'>): z.infer<typeof UserSettings> =>
  readUserSettings(join(userHome(cli), '.gemini/settings.json'), UserSettings)

/** The user's settings, and their extensions'. */
export function allSettings(cli: Pick<Cli, 'env'>): z.infer<typeof UserSettings>[] {
  const manifests = entriesOf(join(userHome(cli), '.gemini/extensions')).map((folder) =>
    readUserSettings(join(folder, 'gemini-extension.json'), UserSettings),
  )
  return [userSettings(cli), ...manifests]
}

/** What it adds to its environment, where a command can print it. */
export function loadedVariables(cli: Pick<Cli, 'env'>): object[] {
  const paths = VARIABLES.map((path) => join(userHome(cli), path)).filter(existsSync)
  return paths.map((path) => parseEnv(readFileSync(path, 'utf8')))
}

/** The user's own MCP servers. */
export function userServers(cli: Cli): string[] {
  return allSettings(cli).flatMap(({ mcpServers }) => Object.keys(mcpServers))
}

function settingsFor(cli: Cli, wanted: Wanted, place: Place, isHeadless: boolean): object {
  const user = userSettings(cli)
  const { mcpServers, mcp, hooks, skills, context, agents, ...rest } = user
  const kept =
    wanted.kind === 'mine' ? user : { ...rest, tools: { ...rest.tools, allowed: [] }, mcpServers: {}, hooks: {} }
  const theirHooks: Record<string, unknown> = kept.hooks
  const staged = mapServers(wanted.mcpServers, (server) => ({ ...server, trust: isHeadless }))
  // In sequence, so that ours marks the end of a turn only once the user's have had their say.
  const ours = (name: string): object[] => TAP.map((tap) => ({ ...tap, sequential: name === 'AfterAgent' }))
  return {
    ...kept,
    mcpServers: { ...kept.mcpServers, ...staged },
    hooks: {
      ...theirHooks,
      ...Object.fromEntries(HOOKS.map((name) => [name, [theirHooks[name] ?? [], ours(name)].flat()])),
    },
    hooksConfig: { enabled: true, notifications: false },
    // Its default is ten tries over four minutes. Three take 15 seconds.
    general: { ...kept.general, maxAttempts: 3, enableAutoUpdate: false, enableAutoUpdateNotification: false },
    // Headless, only this tells why the model stopped.
    ...(isHeadless && {
      telemetry: { enabled: true, target: 'local', outfile: telemetryFile(place), logPrompts: false },
    }),
    // With fewer details it retries a failing API for ever, where it would otherwise ask the tester.
    ui: { ...kept.ui, errorVerbosity: 'full', hideBanner: true, hideTips: true },
  }
}

/**
 * A home of Gemini's own for one process. Hooks in the workspace's settings would show to the model, and Gemini would
 * write its trust in them to the user's files.
 */
export function makeHome(
  cli: Cli,
  wanted: Wanted,
  skill: Place & Pick<StagedSkill, 'name'>,
  isHeadless: boolean,
): string {
  const [from, home] = [userHome(cli), join(skill.scratch, 'home')]
  const skills = SKILL_FOLDERS.flatMap((root) =>
    installedSkills([join(from, root)], skill.name).others.map((folder) => join(root, basename(folder))),
  )
  const mine = wanted.kind === 'mine' ? [...MINE.map((name) => join('.gemini', name)), ...skills] : []
  mkdirSync(join(home, '.gemini'), { recursive: true })
  lend(from, home, [...ALWAYS, ...mine])
  writePrivately(home, '.gemini/settings.json', settingsFor(cli, wanted, skill, isHeadless))
  return home
}
