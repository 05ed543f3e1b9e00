import type { Deletion, SignOff } from '../../domain/gate/sign-off'
import type { Db } from './database'
import { maskOf } from './masking'
import { loadRevision } from './revisions'

/** The skill that something is stored under. */
export interface Owning {
  readonly id: string
  readonly name: string
}

/** It goes along when its record is imported into another skill. */
const FOLLOWS = 'ON CONFLICT DO UPDATE SET skill_id = excluded.skill_id WHERE skill_id != excluded.skill_id'

/** False when it was there already. */
export function addSignOff(db: Db, skill: Owning, signOff: SignOff): boolean {
  const { id, revision, tester, createdAt } = signOff
  const mask = maskOf(db)
  const note = mask.text(signOff.note)
  const waivers = signOff.waivers.map((each) => ({
    ...each,
    ...mask.all({ message: each.message, reason: each.reason }),
  }))
  const row = [id, skill.name, revision.id, tester, note, JSON.stringify(waivers), createdAt, skill.id]
  return db.prepare(`INSERT INTO sign_offs VALUES (?, ?, NULL, ?, ?, ?, ?, ?, ?) ${FOLLOWS}`).run(row).changes > 0
}

/** Newest first. */
export function loadSignOffs(db: Db, skillId: string): SignOff[] {
  return db
    .prepare<[string], Record<keyof SignOff, string>>(
      `SELECT id, revision_id AS revision, tester, note, waivers, created_at AS createdAt FROM sign_offs
       WHERE skill_id = ? ORDER BY created_at DESC, id`,
    )
    .all(skillId)
    .map((row) => ({
      ...row,
      revision: loadRevision(db, row.revision),
      waivers: JSON.parse(row.waivers) as SignOff['waivers'],
    }))
}

/** False when it was there already. */
export function addDeletion(db: Db, skill: Owning, deletion: Deletion): boolean {
  const row = [deletion.id, skill.id, skill.name, deletion.createdAt, JSON.stringify(maskOf(db).all(deletion))]
  return db.prepare(`INSERT INTO deletions VALUES (?, ?, ?, ?, ?) ${FOLLOWS}`).run(row).changes > 0
}

/** Newest first. */
export function loadDeletions(db: Db, skillId: string): Deletion[] {
  return db
    .prepare<[string], string>('SELECT deletion FROM deletions WHERE skill_id = ? ORDER BY created_at DESC, id')
    .pluck()
    .all(skillId)
    .map((text) => JSON.parse(text) as Deletion)
}
