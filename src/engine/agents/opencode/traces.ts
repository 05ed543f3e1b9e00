import Database from 'better-sqlite3'
import { existsSync } from 'node:fs'

/** `path` is the user's database, which had to be used for its login. A session's other rows go with it. */
export function forget(path: string, tag: string): void {
  if (!existsSync(path)) return
  const db = new Database(path)
  try {
    db.pragma('secure_delete = ON')
    const ours = 'FROM session WHERE instr(directory, ?)'
    db.transaction(() => {
      db.prepare(`DELETE FROM event_sequence WHERE aggregate_id IN (SELECT id ${ours})`).run(tag)
      db.prepare(`DELETE ${ours}`).run(tag)
      db.prepare('DELETE FROM project_directory WHERE instr(directory, ?)').run(tag)
    }).immediate()
  } finally {
    db.close()
  }
}
