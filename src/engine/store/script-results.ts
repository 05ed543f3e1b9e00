import type { ScriptReport } from '../../domain/model/scripts'
import type { Db } from './database'

export interface StoredScripts {
  /** A hash of all that the tests could depend on. */
  readonly key: string
  readonly report: ScriptReport
  readonly createdAt: string
}

/** False when a result on the same files is stored, and is no older. */
export function putScripts(db: Db, skillId: string, { key, report, createdAt }: StoredScripts): boolean {
  const sql = `INSERT INTO script_results VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET report = excluded.report, created_at = excluded.created_at WHERE excluded.created_at > created_at`
  return db.prepare(sql).run(skillId, key, JSON.stringify(report), createdAt).changes > 0
}

export function loadScripts(db: Db, skillId: string, key: string): StoredScripts | null {
  const row = db
    .prepare<[string, string], Record<'report' | 'createdAt', string>>(
      'SELECT report, created_at AS createdAt FROM script_results WHERE skill_id = ? AND key = ?',
    )
    .get(skillId, key)
  return row ? { key, report: JSON.parse(row.report) as ScriptReport, createdAt: row.createdAt } : null
}
