import { reused, type Db } from './database'

// Any change to a run drops its digests. One that has none may still be changing, so it never looks the same twice.
// Not translated: SQL.
const RESULTS = `SELECT concat_ws(' ',
    (SELECT group_concat(coalesce(stamp, hex(randomblob(8))) ORDER BY runs.id)
      FROM runs LEFT JOIN digests ON run_id = runs.id WHERE runs.skill_id = own.skill_id),
    (SELECT group_concat(id ORDER BY id) FROM sign_offs WHERE skill_id = own.skill_id),
    (SELECT group_concat(id ORDER BY id) FROM manual_results WHERE skill_id = own.skill_id),
    (SELECT group_concat(id ORDER BY id) FROM deletions WHERE skill_id = own.skill_id),
    (SELECT group_concat(created_at ORDER BY created_at) FROM script_results WHERE skill_id = own.skill_id))
  FROM skill_folders AS own WHERE path = ?`

/** Changes with all that the release check reads from the store for the skill in this folder, whoever wrote it. */
export function storedStampOf(db: Db, folder: string): string {
  return reused<string>(db, RESULTS).pluck().get(folder) ?? ''
}
