import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { basename, dirname, join, parse } from 'node:path'
import { SKILL_FILE } from '../../skills/discovery'
import { skillNameAt } from '../../skills/source'
import { isFolder } from '../user-files'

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

// By hand, since Electron 33 has no `fs.glob`.
function within(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder) : []
  return names.filter((name) => !name.startsWith('.') && name !== 'node_modules').map((name) => join(folder, name))
}

function below(folder: string): string[] {
  return within(folder).flatMap((path) => (lstatSync(path).isDirectory() ? below(path) : path))
}

/** The files in a folder that each make a command. */
function commandsIn(folder: string): string[] {
  return [
    ...within(join(folder, 'skills')).map((path) => join(path, SKILL_FILE)),
    ...below(join(folder, 'commands')).filter((path) => path.endsWith('.md')),
    ...within(join(folder, 'workflows')),
  ]
}

/** By whether the command has one of these names. */
function byName(commands: readonly string[], names: readonly string[]): Record<'named' | 'others', string[]> {
  const files = [...new Set(commands)].filter((path) => existsSync(path))
  const namesOf = (file: string): string[] =>
    basename(file) === SKILL_FILE ? [basename(dirname(file)), skillNameAt(dirname(file))] : [parse(file).name]
  const named = files.filter((file) => namesOf(file).some((name) => names.includes(name)))
  return { named, others: files.filter((file) => !named.includes(file)) }
}

/** A skill of the user's shadows a project's of the same name. */
export function namesakesIn(configFolder: string, names: readonly string[]): Namesakes {
  return { ...NO_NAMESAKES, files: byName(commandsIn(configFolder), names).named }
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
    const commands = [...commandsIn(path), ...below(path).filter((file) => basename(file) === SKILL_FILE)]
    const { named } = byName(commands, [name])
    if (existsSync(join(path, '.claude-plugin', 'plugin.json'))) return named
    // Its marketplace chose which of the folder's skills it has, and a stand-in is in no marketplace.
    const chosen = listed.flatMap((each) => (each.startsWith(`${plugin}:`) ? each.split(':').slice(-1) : []))
    return [...named, ...byName(commands, chosen).others, join(path, '.claude-plugin', 'marketplace.json')]
  })
  const copies = listed.filter((each) => each.split(':').at(-1) === name)
  return { files: [...known.files, ...files], plugins, isSynced: copies.length > plugins.length }
}
