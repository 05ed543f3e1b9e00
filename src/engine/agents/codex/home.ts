import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import type { Cli, Place, Wanted } from '../agent'
import { expectTraces, lend, namesIn } from '../own-home'
import { homeOf } from '../user-files'

export type Config = Readonly<Record<string, unknown>>

/** The stores that Codex fills as it is used. */
const HISTORY =
  /^((archived_)?sessions|shell_snapshots|memories|log|tmp|worktrees|attachments|generated_images)$|^(history\.jsonl|session_index\.|app-server|(tui-)?thread-)|\.sqlite/
/** Codex adds to these by itself, or when the tester allows a command for good. */
const COPIED = ['config.toml', 'rules']
/** It saves these by renaming, which it does through a symbolic link but which would part a hard one. */
const LOGINS = ['auth.json', '.credentials.json']

export const MEMORY = ['AGENTS.md', 'AGENTS.override.md']

const DAY_MS = 86_400_000

/** A `CODEX_HOME` for one place. */
export interface Home {
  readonly folder: string
  readonly config: Config
  readonly args?: readonly string[]
}

export const userHome = ({ env }: Cli): string => env.CODEX_HOME ?? join(homeOf(env), '.codex')
const nameOf = ({ scratch }: Place): string => `skillwalk-${basename(scratch)}`
const databasesOf = ({ scratch }: Place): string => join(scratch, 'codex')

/** Rollouts are filed by the local date on which their thread began. */
export function rolloutsOf(home: string, day: Date): string {
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()]
  return join(home, 'sessions', ...parts.map((part) => `${part}`.padStart(2, '0')))
}

function storesIn(place: Place): Config {
  mkdirSync(databasesOf(place), { recursive: true })
  return {
    ...{ sqlite_home: databasesOf(place), log_dir: databasesOf(place), 'history.persistence': 'none' },
    // With an empty database it would work the user's memories over, at their cost.
    'features.memories': false,
  }
}

/** False where the system does not allow a symbolic link, as Windows does not by default. */
function linkLogin(target: string, path: string): boolean {
  try {
    symlinkSync(target, path, 'file')
    return true
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EEXIST' || !existsSync(target)
  }
}

/**
 * A home with the user's set-up and none of their history. It is not in the place: Codex's sandbox lets commands write to
 * the temporary folder, and the sandbox's own helpers are in the home. Conversations are in the place all the same.
 */
export function makeHome(cli: Cli, { kind }: Wanted, place: Place): Home & { readonly hasLogin: boolean } {
  // Without it, Codex would unpack its bundled skills for each attempt.
  mkdirSync(join(userHome(cli), 'skills'), { recursive: true })
  const theirs = realpathSync(userHome(cli))
  const folder = join(theirs, 'tmp', nameOf(place))
  expectTraces(place, 'codex', join(theirs, 'tmp'))
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  mkdirSync(join(place.scratch, 'sessions'), { recursive: true })
  lend(place.scratch, folder, ['sessions'])
  lend(theirs, folder, COPIED, (from, to) => cpSync(from, to, { recursive: true, dereference: true }))
  const leftOut = [...LOGINS, ...(kind === 'clean' ? MEMORY : [])]
  const rest = namesIn(theirs).filter((name) => !HISTORY.test(name) && !leftOut.includes(name))
  lend(theirs, folder, rest)
  const hasLogin = LOGINS.every((name) => linkLogin(join(theirs, name), join(folder, name)))
  return { folder, config: storesIn(place), hasLogin }
}

/** The databases of a home with no history. Given these, Codex does not index all the user's conversations anew. */
export function emptyIndex(place: Place): Map<string, Buffer> {
  const names = namesIn(databasesOf(place)).filter((name) => /^state.*\.sqlite(-wal)?$/.test(name))
  return new Map(names.map((name) => [name, readFileSync(join(databasesOf(place), name))]))
}

/** The user's own home, for a login that no other can reach. Its rollouts are removed afterwards, and the rest goes elsewhere. */
export function borrowHome(cli: Cli, place: Place, index: ReadonlyMap<string, Buffer>): Home {
  const config = storesIn(place)
  for (const [name, content] of index) writeFileSync(join(databasesOf(place), name), content)
  for (const at of [Date.now(), Date.now() + DAY_MS])
    expectTraces(place, 'codex', rolloutsOf(userHome(cli), new Date(at)))
  // What it would add to config.toml goes to the profile in use.
  writeFileSync(join(userHome(cli), `${nameOf(place)}.config.toml`), '')
  return { folder: userHome(cli), config, args: ['--profile', nameOf(place)] }
}

/** Codex knows a hook by the path of its file. This repeats for another home what is said of those in `from`. */
export function hookStatesIn({ folder }: Home, from: string, states: Config): Config {
  const prefix = join(from, sep)
  const moved = (key: string): string => (key.startsWith(prefix) ? join(folder, sep) + key.slice(prefix.length) : key)
  return Object.fromEntries(Object.entries(states).map(([key, state]) => [moved(key), state]))
}
