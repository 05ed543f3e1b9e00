import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { NOT_HIDDEN } from '../../../domain/model/agent'
import type { Cli, Place, Wanted } from '../agent'
import { expectTraces, lend, namesIn } from '../own-home'
import { homeOf } from '../user-files'
import { CONFIG_FILE, writeConfig, type Config } from './config'
import { withoutAllowRules } from './permissions'

/** The stores that Codex fills as it is used. */
const HISTORY =
  /^((archived_)?sessions|shell_snapshots|memories|log|tmp|worktrees|attachments|generated_images)$|^(history\.jsonl|session_index\.|app-server|(tui-)?thread-)|\.sqlite/
/** Codex adds to these by itself, or when the tester allows a command for good. */
const COPIED = [CONFIG_FILE, 'rules']
/** It saves these by renaming, which it does through a symbolic link but which would part a hard one. */
const LOGINS = ['auth.json', '.credentials.json']

const MEMORY = ['AGENTS.md', 'AGENTS.override.md']

/** A role for a subagent can bring instructions and MCP servers of its own. */
const NOT_IN_CLEAN = [...MEMORY, 'agents']

const HEAD_BYTES = 4096
const DAY_MS = 86_400_000

/** A `CODEX_HOME` for one place. */
export interface Home {
  readonly folder: string
  /** The name of the file for our settings, which Codex lays over the user's. What it would add to theirs goes there too. */
  readonly profile: string
  readonly stores: Config
}

/** As Codex spells it. */
export function userHome({ env }: Cli): string {
  const folder = env.CODEX_HOME || join(homeOf(env), '.codex')
  return existsSync(folder) ? realpathSync.native(folder) : folder
}

const nameOf = ({ scratch }: Place): string => `skillwalk-${basename(scratch)}`
const databasesOf = ({ scratch }: Place): string => join(scratch, 'codex')

/** Rollouts are filed by the local date on which their thread began. */
export function rolloutsOf(home: string, day: Date): string {
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()]
  return join(home, 'sessions', ...parts.map((part) => `${part}`.padStart(2, '0')))
}

/** A rollout names its workspace, and the thread that started it, before its instructions. */
export function headOf(rollout: string): string {
  const head = Buffer.alloc(HEAD_BYTES)
  try {
    const file = openSync(rollout, 'r')
    const length = readSync(file, head)
    closeSync(file)
    return head.toString('utf8', 0, length)
  } catch {
    return ''
  }
}

function storesIn(place: Place): Config {
  mkdirSync(databasesOf(place), { recursive: true })
  return { sqlite_home: databasesOf(place), log_dir: databasesOf(place), history: { persistence: 'none' } }
}

function copyRules(from: string, to: string, { kind }: Wanted): void {
  mkdirSync(to, { recursive: true })
  for (const name of namesIn(from).filter((each) => each.endsWith('.rules'))) {
    const rules = readFileSync(join(from, name), 'utf8').replace(/^\ufeff/, '')
    writeFileSync(join(to, name), kind === 'clean' ? withoutAllowRules(rules) : rules)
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
export function makeHome(
  cli: Cli,
  wanted: Wanted,
  place: Place,
  config: Config,
): Home & { readonly hasLogin: boolean } {
  // Without it, Codex would unpack its bundled skills for each attempt.
  mkdirSync(join(userHome(cli), 'skills'), { recursive: true })
  const theirs = userHome(cli)
  const folder = join(theirs, 'tmp', nameOf(place))
  expectTraces(place, 'codex', join(theirs, 'tmp'))
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  mkdirSync(join(place.scratch, 'sessions'), { recursive: true })
  lend(place.scratch, folder, ['sessions'])
  writeConfig(folder, CONFIG_FILE, config)
  copyRules(join(theirs, 'rules'), join(folder, 'rules'), wanted)
  const leftOut = [...COPIED, ...LOGINS, ...(wanted.kind === 'clean' ? NOT_IN_CLEAN : [])]
  const rest = namesIn(theirs).filter((name) => !HISTORY.test(name) && !leftOut.includes(name))
  lend(theirs, folder, rest)
  const hasLogin = LOGINS.every((name) => linkLogin(join(theirs, name), join(folder, name)))
  return { folder: realpathSync.native(folder), profile: nameOf(place), stores: storesIn(place), hasLogin }
}

/** The databases of a home with no history. Given these, Codex does not index all the user's conversations anew. */
export function emptyIndex(place: Place): Map<string, Buffer> {
  const names = namesIn(databasesOf(place)).filter((name) => /^state.*\.sqlite(-wal)?$/.test(name))
  return new Map(names.map((name) => [name, readFileSync(join(databasesOf(place), name))]))
}

/** The user's own home, for a login that no other can reach. Its rollouts are removed afterwards, and the rest goes elsewhere. */
export function borrowHome(cli: Cli, place: Place, index: ReadonlyMap<string, Buffer>): Home {
  const stores = storesIn(place)
  for (const [name, content] of index) writeFileSync(join(databasesOf(place), name), content)
  for (const at of [Date.now(), Date.now() + DAY_MS])
    expectTraces(place, 'codex', rolloutsOf(userHome(cli), new Date(at)))
  return { folder: userHome(cli), profile: nameOf(place), stores }
}

/** What `clean` cannot hide in a home that is borrowed. */
export function keptInOwnHome(cli: Cli): string[] {
  const names = {
    'AGENTS.md': NOT_HIDDEN.memory,
    'AGENTS.override.md': NOT_HIDDEN['memory-override'],
    rules: NOT_HIDDEN['allow-rules'],
    agents: NOT_HIDDEN['subagent-roles'],
  }
  return Object.entries(names).flatMap(([path, name]) => (existsSync(join(userHome(cli), path)) ? name : []))
}
