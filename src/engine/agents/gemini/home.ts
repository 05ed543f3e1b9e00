import { copyFileSync, mkdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import type { Cli, StagedSkill, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { lend } from '../own-home'
import { homeOf, installedSkills, readUserSettings, variablesIn, withImports } from '../user-files'
import { extensionsIn } from './extensions'
import { policyFor } from './policy'
import { settingsFor, userSettings } from './settings'

const VARIABLES = ['.env', '.gemini/.env']
/** Linked, and never copied. */
const LOGIN = [
  ...[...VARIABLES, '.gemini/oauth_creds.json', '.gemini/google_accounts.json'],
  ...['.gemini/gemini-credentials.json', '.gemini/installation_id'],
]
const MINE = ['commands', 'agents', 'mcp-oauth-tokens.json', 'a2a-oauth-tokens.json', 'mcp-server-enablement.json']
const SKILL_FOLDERS = ['.gemini/skills', '.agents/skills']

const ServerEnablement = z.record(z.string(), z.object({ enabled: z.boolean().default(true) }))

export const userHome = ({ env }: Pick<Cli, 'env'>): string => env.GEMINI_CLI_HOME || homeOf(env)

/** The user's settings, and their extensions'. */
export function allSettings(cli: Pick<Cli, 'env'>): { mcpServers: object }[] {
  return [userSettings(userHome(cli)), ...extensionsIn(userHome(cli)).map(({ manifest }) => manifest)]
}

/** What it adds to its environment, where a command can print it. */
export function loadedVariables(cli: Pick<Cli, 'env'>): object[] {
  return VARIABLES.map((path) => variablesIn(join(userHome(cli), path)))
}

/** The user's own MCP servers, less those that they have turned off. */
export function userServers(cli: Cli): string[] {
  const enablement = readUserSettings(join(userHome(cli), '.gemini/mcp-server-enablement.json'), ServerEnablement)
  const names = allSettings(cli).flatMap(({ mcpServers }) => Object.keys(mcpServers))
  return names.filter((name) => enablement[name.toLowerCase()]?.enabled !== false)
}

/** The user's memory files, with all that they import. */
function memoryFiles(home: string): string[] {
  const names = ['GEMINI.md', userSettings(home).context.fileName].flat()
  return withImports(join(home, '.gemini'), names).map((path) => join('.gemini', path))
}

/**
 * A home of Gemini's own for one process. Hooks in the workspace's settings would show to the model, and Gemini would
 * write its trust in them to the user's files.
 */
export function makeHome(cli: Cli, wanted: Wanted, skill: StagedSkill, isHeadless: boolean): string {
  const [from, home] = [userHome(cli), join(skill.scratch, 'home')]
  const extensions = extensionsIn(from)
  mkdirSync(join(home, '.gemini'), { recursive: true })
  lend(from, home, LOGIN)
  if (wanted.kind === 'mine') {
    const skills = SKILL_FOLDERS.flatMap((root) =>
      installedSkills([join(from, root)], skill.name).others.map((folder) => join(root, basename(folder))),
    )
    const own = [...MINE, ...extensions.map(({ folder }) => join('extensions', basename(folder)))]
    lend(from, home, [...own.map((path) => join('.gemini', path)), ...skills])
    // Copies, since the model may add to its memory.
    lend(from, home, memoryFiles(from), copyFileSync)
  }
  const policy = writePrivately(skill.scratch, 'policy.toml', policyFor(wanted, skill, extensions, isHeadless))
  const settings = settingsFor({ home: from, extensions, policy }, wanted, skill, isHeadless)
  writePrivately(home, '.gemini/settings.json', settings)
  return home
}
