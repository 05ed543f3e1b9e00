import { userInfo } from 'node:os'
import type { AgentId } from '../../domain/model/agent'
import type { Db } from './database'

type Key = 'tester' | 'custom-agent' | `agent-path.${AgentId}`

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
