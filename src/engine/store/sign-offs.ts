import type { SignOff } from '../../domain/gate/blocker'
import type { Db } from './database'
import { loadRevision } from './revisions'
import type { Named } from './runs'

/** False when it was there already. */
export function addSignOff(db: Db, skill: { name: string; folder: string | null }, signOff: SignOff): boolean {
  const { id, revision, tester, note, waivers, createdAt } = signOff
  const row = [id, skill.name, skill.folder, revision.id, tester, note, JSON.stringify(waivers), createdAt]
  return db.prepare('INSERT OR IGNORE INTO sign_offs VALUES (?, ?, ?, ?, ?, ?, ?, ?)').run(row).changes > 0
}

/** Newest first. */
export function loadSignOffs(db: Db, { name, folder }: Named): SignOff[] {
  return db
    .prepare<[string, string], Record<keyof SignOff, string>>(
      `SELECT id, revision_id AS revision, tester, note, waivers, created_at AS createdAt FROM sign_offs
       WHERE skill_name = ? OR folder = ? ORDER BY created_at DESC, id`,
    )
    .all(name, folder)
    .map((row) => ({
      ...row,
      revision: loadRevision(db, row.revision),
      waivers: JSON.parse(row.waivers) as SignOff['waivers'],
    }))
}
