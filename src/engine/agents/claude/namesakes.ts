import { existsSync, globSync } from 'node:fs'
import { basename, dirname, join, parse } from 'node:path'
import { SKILL_FILE } from '../../skills/discovery'
import { skillNameAt } from '../../skills/source'

export interface Plugin {
  readonly name: string
  /** Its name with its marketplace's, as settings have it. */
  readonly source: string
  readonly path: string
}

/** The user's own copies of a skill, which `mine` leaves out while it keeps all that is around them. */
export interface Namesakes {
  readonly files: readonly string[]
  /** Those that hold one. Claude Code cannot turn off one skill of a plugin, so each gets a stand-in without it. */
  readonly plugins: readonly Plugin[]
  /** One comes from the user's account, and would be fetched again. */
  readonly isSynced: boolean
}

export const NO_NAMESAKES: Namesakes = { files: [], plugins: [], isSynced: false }

const COMMANDS = [`skills/*/${SKILL_FILE}`, 'commands/**/*.md', 'workflows/*']

/** The files in a folder that each make a command, by whether the command has one of these names. */
function commandsIn(
  folder: string,
  patterns: string[],
  names: readonly string[],
): Record<'named' | 'others', string[]> {
  const files = globSync(patterns, { cwd: folder, exclude: (path) => basename(path) === 'node_modules' })
    .map((path) => join(folder, path))
    .filter((path) => existsSync(path))
  const namesOf = (file: string): string[] =>
    basename(file) === SKILL_FILE ? [basename(dirname(file)), skillNameAt(dirname(file))] : [parse(file).name]
  const named = files.filter((file) => namesOf(file).some((name) => names.includes(name)))
  return { named, others: files.filter((file) => !named.includes(file)) }
}

/** A skill of the user's shadows a project's of the same name. */
export function namesakesIn(configFolder: string, names: readonly string[]): Namesakes {
  return { ...NO_NAMESAKES, files: commandsIn(configFolder, COMMANDS, names).named }
}

/** Adds those that Claude Code still lists. `listed` names all the commands that are not its own or the workspace's. */
export function withListed(
  known: Namesakes,
  name: string,
  listed: readonly string[],
  installed: readonly Plugin[],
): Namesakes {
  const plugins = installed.filter((plugin) => listed.includes(`${plugin.name}:${name}`))
  const files = plugins.flatMap(({ name: plugin, path }) => {
    const patterns = [...COMMANDS, `**/${SKILL_FILE}`]
    const { named } = commandsIn(path, patterns, [name])
    if (existsSync(join(path, '.claude-plugin', 'plugin.json'))) return named
    // Its marketplace chose which of the folder's skills it has, and a stand-in is in no marketplace.
    const chosen = listed.flatMap((each) => (each.startsWith(`${plugin}:`) ? each.split(':').slice(-1) : []))
    return [...named, ...commandsIn(path, patterns, chosen).others, join(path, '.claude-plugin', 'marketplace.json')]
  })
  const copies = listed.filter((each) => each.split(':').at(-1) === name)
  return { files: [...known.files, ...files], plugins, isSynced: copies.length > plugins.length }
}
