import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { parseEnv } from 'node:util'
import { z } from 'zod'
import { isInside } from '../../paths'
import type { Cli, StagedSkill, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { lend } from '../own-home'
import { homeOf, installedSkills, readUserSettings } from '../user-files'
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
const IMPORT = /(?<!\S)@([.\p{L}]\S*)/gu

const ServerEnablement = z.record(z.string(), z.object({ enabled: z.boolean().default(true) }))

export const userHome = ({ env }: Pick<Cli, 'env'>): string => env.GEMINI_CLI_HOME || homeOf(env)

/** The user's settings, and their extensions'. */
export function allSettings(cli: Pick<Cli, 'env'>): { mcpServers: object }[] {
  return [userSettings(userHome(cli)), ...extensionsIn(userHome(cli)).map(({ manifest }) => manifest)]
}

/** What it adds to its environment, where a command can print it. */
export function loadedVariables(cli: Pick<Cli, 'env'>): object[] {
  const paths = VARIABLES.map((path) => join(userHome(cli), path)).filter(existsSync)
  return paths.map((path) => parseEnv(readFileSync(path, 'utf8')))
}

/** The user's own MCP servers, less those that they have turned off. */
export function userServers(cli: Cli): string[] {
  const enablement = readUserSettings(join(userHome(cli), '.gemini/mcp-server-enablement.json'), ServerEnablement)
  const names = allSettings(cli).flatMap(({ mcpServers }) => Object.keys(mcpServers))
  return names.filter((name) => enablement[name.toLowerCase()]?.enabled !== false)
}

/** The user's memory files, with all that they import. */
function memoryFiles(home: string): string[] {
  const folder = join(home, '.gemini')
  const found = new Set<string>()
  const add = (path: string): void => {
    if (found.has(path) || !isInside(path, folder) || !existsSync(path) || !statSync(path).isFile()) return
    found.add(path)
    for (const [, other = ''] of readFileSync(path, 'utf8').matchAll(IMPORT)) add(resolve(dirname(path), other))
  }
  for (const name of ['GEMINI.md', userSettings(home).context.fileName].flat()) add(join(folder, name))
  return [...found].map((path) => relative(home, path))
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
