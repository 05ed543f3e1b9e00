import { scriptStatus, type ScriptReport, type ScriptRun } from '../../domain/model/scripts'
import type { Db } from './database'

export interface StoredScripts extends ScriptRun {
  /** A hash of all that the tests could depend on. */
  readonly key: string
  /** In a record: the key under which the other kind of system looks for it. */
  readonly abroadKey?: string | undefined
}

/** False when one with the same files and status is stored, and is no older. */
export function putScripts(db: Db, skillId: string, { key, abroadKey, report, createdAt }: StoredScripts): boolean {
  const sql = `INSERT INTO script_results VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET report = excluded.report, created_at = excluded.created_at WHERE excluded.created_at > created_at`
  const put = (under: string): boolean =>
    db.prepare(sql).run(skillId, under, scriptStatus(report), JSON.stringify(report), createdAt).changes > 0
  if (abroadKey) put(abroadKey)
  return put(key)
}

/** Oldest first. */
export function loadScripts(db: Db, skillId: string, key: string): StoredScripts[] {
  return db
    .prepare<[string, string], Record<'report' | 'createdAt', string>>(
      'SELECT report, created_at AS createdAt FROM script_results WHERE skill_id = ? AND key = ? ORDER BY created_at',
    )
    .all(skillId, key)
    .map(({ report, createdAt }) => ({ key, report: JSON.parse(report) as ScriptReport, createdAt }))
}
