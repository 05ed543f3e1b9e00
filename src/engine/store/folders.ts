import type { Home } from '../../domain/contract'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { now, write, type Db } from './database'
import { getSetting, setSetting } from './settings'

const RECENT = 8

export function rememberFolder(db: Db, path: string, name: string): void {
  db.prepare(
    `INSERT INTO folders (path, name, opened_at) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET name = excluded.name, opened_at = excluded.opened_at`,
  ).run(path, name, now())
}

/** A library has no name, so its size is stored in place of one. */
export function rememberLibrary(db: Db, path: string, skillCount: number): void {
  rememberFolder(db, path, `${skillCount} skills`)
}

function shownName(stored: string): Wording {
  const count = /^(\d+) skills$/.exec(stored)?.[1]
  return count ? phrase('skill-folder.library-name', { count: Number(count) }) : stored
}

/** Forgets its trust too. Its runs stay. */
export function forgetFolder(db: Db, path: string): void {
  db.prepare('DELETE FROM folders WHERE path = ?').run(path)
  setNetworkAllowed(db, path, false)
  setSetting(db, `library.${path}`, null)
}

export function setTrusted(db: Db, path: string, trusted: boolean): void {
  db.prepare('UPDATE folders SET trusted = ? WHERE path = ?').run(Number(trusted), path)
  if (!trusted) setNetworkAllowed(db, path, false)
}

/** From a library's board. One that was never opened does not become a recent folder. */
export function trustFolders(db: Db, folders: readonly Record<'path' | 'name', string>[]): void {
  const trust = db.prepare(`INSERT INTO folders (path, name, trusted, opened_at) VALUES (:path, :name, 1, '')
    ON CONFLICT DO UPDATE SET trusted = 1`)
  write(db, () => folders.forEach((each) => trust.run(each)))
}

export function trustedFolders(db: Db): Set<string> {
  return new Set(db.prepare<[], string>('SELECT path FROM folders WHERE trusted = 1').pluck().all())
}

/** The tester's consent that a skill's tests use the network. It lasts no longer than their trust. */
export function setNetworkAllowed(db: Db, path: string, isAllowed: boolean): void {
  setSetting(db, `network.${path}`, isAllowed ? now() : null)
}

export function isNetworkAllowed(db: Db, path: string): boolean {
  return getSetting(db, `network.${path}`) !== null
}

export function isTrusted(db: Db, path: string): boolean {
  return db.prepare('SELECT trusted FROM folders WHERE path = ?').pluck().get(path) === 1
}

export function assertTrusted(db: Db, path: string): void {
  if (isTrusted(db, path)) return
  throw refusal('stored.untrusted')
}

export function recentFolders(db: Db): Home['recent'] {
  return db
    .prepare<[number], { folder: string; name: string; unfinished: number | null }>(
      `SELECT path AS folder, name,
         (SELECT finished_at IS NULL FROM runs WHERE folder = path AND kind = 'walkthrough'
          ORDER BY started_at DESC LIMIT 1) AS unfinished
       FROM folders WHERE opened_at != '' ORDER BY opened_at DESC LIMIT ?`,
    )
    .all(RECENT)
    .map((row) => ({ ...row, name: shownName(row.name), unfinished: row.unfinished === 1 }))
}
