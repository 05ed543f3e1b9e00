import Database from 'better-sqlite3'
import { copyFileSync, existsSync, mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Environment } from '../../process/environment'
import type { Place } from '../agent'
import { expectTraces, lend, namesIn } from '../own-home'
import { homeOf } from '../user-files'

/** The stores that OpenCode fills as it is used. All else in its data folder may belong to a login. */
const HISTORY = /^(log|storage|project|snapshot|tool-output|plans|worktree|repos)$|\.db(-|$)/
/** The model that was last chosen, which is its default, and the look of its terminal. */
const PREFERENCES = ['opencode/model.json', 'opencode/kv.json']
const LOGIN_TABLES = ['account', 'credential']

/** The user's values of the variables that give OpenCode other folders. */
export function userFolders(env: Environment): Record<'XDG_CONFIG_HOME' | 'XDG_DATA_HOME' | 'XDG_STATE_HOME', string> {
  return {
    XDG_CONFIG_HOME: env.XDG_CONFIG_HOME || join(homeOf(env), '.config'),
    XDG_DATA_HOME: env.XDG_DATA_HOME || join(homeOf(env), '.local/share'),
    XDG_STATE_HOME: env.XDG_STATE_HOME || join(homeOf(env), '.local/state'),
  }
}

/** The user's database, if it holds a login, as it does for OpenCode's console. Rows are counted, and none is read. */
export function databaseWithLogin(env: Environment): string | null {
  const path = resolve(userFolders(env).XDG_DATA_HOME, 'opencode', env.OPENCODE_DB || 'opencode.db')
  if (!existsSync(path)) return null
  // A connection that may only read would leave the journal's files behind.
  const db = new Database(path, { fileMustExist: true, readonly: existsSync(`${path}-wal`) })
  try {
    const has = (query: string): boolean => db.prepare(query).get() !== undefined
    const isUsed = (table: string): boolean =>
      has(`SELECT 1 FROM sqlite_master WHERE name = '${table}'`) && has(`SELECT 1 FROM ${table}`)
    return LOGIN_TABLES.some(isUsed) ? path : null
  } finally {
    db.close()
  }
}

/** It saves a renewed token in place, so any link will do. False on Windows if a hard link would have to cross drives. */
function lendLogin(from: string, to: string): boolean {
  try {
    lend(
      from,
      to,
      namesIn(from).filter((name) => !HISTORY.test(name)),
    )
    return true
  } catch {
    return false
  }
}

/** Data and state folders of its own for one place, which take its history. Returns the variables that point to them. */
export function makeHome(env: Environment, place: Place, database: string | null): Environment {
  const theirs = userFolders(env)
  const [data, state] = [join(place.scratch, 'data'), join(place.scratch, 'state')]
  const stored = join(theirs.XDG_DATA_HOME, 'opencode')
  mkdirSync(join(data, 'opencode'), { recursive: true })
  const hasLogin = lendLogin(stored, join(data, 'opencode'))
  // The grammars that its terminal has downloaded.
  lend(theirs.XDG_DATA_HOME, data, ['opentui'])
  lend(theirs.XDG_STATE_HOME, state, PREFERENCES, copyFileSync)
  if (database) expectTraces(place, 'opencode', database)
  return {
    XDG_DATA_HOME: hasLogin ? data : theirs.XDG_DATA_HOME,
    XDG_STATE_HOME: state,
    OPENCODE_DB: database ?? join(data, 'opencode.db'),
  }
}
