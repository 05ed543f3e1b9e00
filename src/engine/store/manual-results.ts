import type { ManualResult } from '../../domain/model/scripts'
import type { Db } from './database'
import { maskOf } from './masking'

/** False when it was there already. It goes along when its record is imported into another skill. */
export function addManualResult(db: Db, skillId: string, result: ManualResult): boolean {
  const sql = `INSERT INTO manual_results VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET skill_id = excluded.skill_id WHERE skill_id != excluded.skill_id`
  const masked = { ...result, note: maskOf(db).text(result.note) }
  return db.prepare(sql).run(result.id, skillId, result.createdAt, JSON.stringify(masked)).changes > 0
}

/** Oldest first. */
export function loadManualResults(db: Db, skillId: string): ManualResult[] {
  return db
    .prepare<[string], string>('SELECT result FROM manual_results WHERE skill_id = ? ORDER BY created_at, rowid')
    .pluck()
    .all(skillId)
    .map((text) => JSON.parse(text) as ManualResult)
}
