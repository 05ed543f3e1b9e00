import { randomUUID } from 'node:crypto'
import { userInfo } from 'node:os'
import type { AgentId } from '../../domain/model/agent'
import type { Review } from '../../domain/model/review'
import type { Db } from './database'

type Key =
  | 'tester'
  | 'tester-id'
  | 'custom-agent'
  | `agent-path.${AgentId}`
  | `agent-version.${AgentId}`
  | `self-test.${AgentId}`
  | `self-test-offered.${AgentId}`
  | `collecting.${string}`
  | `library.${string}`
  | `library-runs.${string}`
  | `network.${string}`
  | `case-work.${string}`

export function getSetting(db: Db, key: Key): string | null {
  return db.prepare<[string], string>('SELECT value FROM settings WHERE key = ?').pluck().get(key) ?? null
}

export function setSetting(db: Db, key: Key, value: string | null): void {
  if (value === null) db.prepare('DELETE FROM settings WHERE key = ?').run(key)
  else db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(key, value)
}

export function testerName(db: Db): string {
  return getSetting(db, 'tester') ?? userInfo().username
}

/** Whoever is testing on this machine now. */
export function currentTester(db: Db): Pick<Review, 'tester' | 'testerId'> {
  if (!getSetting(db, 'tester-id'))
    db.prepare(`INSERT OR IGNORE INTO settings VALUES ('tester-id', ?)`).run(randomUUID())
  return { tester: testerName(db), testerId: getSetting(db, 'tester-id') ?? '' }
}

/** A new name alone changes no review. Another person gets an id of their own, or the one they had here before. */
export function setTester(db: Db, name: string, isAnother: boolean): void {
  const sql = 'SELECT tester_id FROM reviews WHERE tester = ? AND tester_id IS NOT ? ORDER BY created_at DESC'
  const known = db.prepare<[string, string | null], string>(sql).pluck().get(name, getSetting(db, 'tester-id'))
  if (isAnother) setSetting(db, 'tester-id', known ?? null)
  setSetting(db, 'tester', name)
}
