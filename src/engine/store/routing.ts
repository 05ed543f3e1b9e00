import type { Db } from './database'

/** By folder: the id of each skill that has a routing run. */
export function routedSkills(db: Db): Map<string, string> {
  const sql = `SELECT path, skill_id FROM skill_folders
    WHERE skill_id IN (SELECT skill_id FROM runs WHERE plan ->> '$.sampling.routing')`
  return new Map(db.prepare<[], [string, string]>(sql).raw().all())
}

/** The id of the revision that holds the library's skills, as a routing run had them. */
export function libraryRevisionOf(db: Db, runId: string): string | undefined {
  const sql = `SELECT plan ->> '$.neighbours[0].revisionId' FROM runs WHERE id = ?`
  return db.prepare<[string], string>(sql).pluck().get(runId)
}
