import type { Revision } from '../../domain/model/skill'
import type { Db } from './database'

export type Content = Pick<Revision, 'triggering' | 'instructions' | 'files'>

/** A folder in which a skill has been seen. `mark` is null for one that only format 1 saw. */
export interface SkillFolder {
  readonly path: string
  readonly skillId: string
  readonly name: string
  readonly origin: string | null
  readonly mark: string | null
}

/** The skill of a run that is still being imported. */
export const NO_SKILL = ''

const TABLES = ['skill_folders', 'runs', 'sign_offs', 'deletions', 'script_results', 'manual_results']
const NO_CONTENT = { triggering: null, instructions: null, files: null }

export function skillFolders(db: Db): SkillFolder[] {
  return db
    .prepare<[], SkillFolder>('SELECT path, skill_id AS skillId, name, origin, mark FROM skill_folders ORDER BY path')
    .all()
}

/** Whether `putSkillFolder` would change nothing. */
export function hasSkillFolder(db: Db, folder: SkillFolder, content: Content | null): boolean {
  const sql = `SELECT 1 FROM skill_folders WHERE (path, skill_id, name, origin, mark) IS (:path, :skillId, :name, :origin, :mark)
    AND (:files IS NULL OR (triggering, instructions, files) IS (:triggering, :instructions, :files))`
  return Boolean(db.prepare(sql).get({ ...NO_CONTENT, ...content, ...folder }))
}

/** Without content, what it last held stays on record. */
export function putSkillFolder(db: Db, folder: SkillFolder, content: Content | null): void {
  db.prepare(
    `INSERT INTO skill_folders VALUES (:path, :skillId, :name, :origin, :mark, :triggering, :instructions, :files)
     ON CONFLICT DO UPDATE SET name = :name, origin = :origin, mark = :mark, triggering = coalesce(:triggering, triggering),
       instructions = coalesce(:instructions, instructions), files = coalesce(:files, files)`,
  ).run({ ...NO_CONTENT, ...content, ...folder })
  db.prepare('UPDATE folders SET name = ? WHERE path = ?').run(folder.name, folder.path)
}

/** The ids of the skills that have had these parts, in a run or on disk. */
export function skillsWith(db: Db, { instructions, triggering, files }: Partial<Content>): string[] {
  const same =
    'instructions = :instructions AND triggering = coalesce(:triggering, triggering) AND files = coalesce(:files, files)'
  return db
    .prepare<[object], string>(
      `SELECT skill_id FROM skill_folders WHERE ${same}
       UNION SELECT skill_id FROM runs WHERE skill_id != '${NO_SKILL}' AND revision_id IN (SELECT id FROM revisions WHERE ${same})`,
    )
    .pluck()
    .all({ instructions, triggering, files })
}

/** The ids of the skills that have this name. One with no folder here has the names of what was imported. */
export function skillsNamed(db: Db, name: string): string[] {
  return db
    .prepare<[object], string>(
      `SELECT skill_id FROM skill_folders WHERE name = :name UNION SELECT skill_id FROM
         (SELECT skill_id, skill_name FROM runs UNION SELECT skill_id, skill_name FROM sign_offs UNION SELECT skill_id, skill_name FROM deletions)
       WHERE skill_name = :name AND skill_id NOT IN (SELECT skill_id FROM skill_folders)`,
    )
    .pluck()
    .all({ name })
}

/** Whether a skill has ever had this description, these instructions or one of these prompts. */
export function hasAnyOf(db: Db, skillId: string, content: Content, prompts: readonly string[]): boolean {
  const alike = '(triggering = :triggering OR instructions = :instructions)'
  const sql = `SELECT 1 FROM skill_folders WHERE skill_id = :skillId AND ${alike}
    UNION ALL SELECT 1 FROM runs JOIN revisions ON revisions.id = revision_id WHERE skill_id = :skillId AND ${alike}
    UNION ALL SELECT 1 FROM sign_offs JOIN revisions ON revisions.id = revision_id WHERE skill_id = :skillId AND ${alike}
    UNION ALL SELECT 1 FROM (SELECT deletion ->> '$.run.revision.triggering' AS triggering,
      deletion ->> '$.run.revision.instructions' AS instructions FROM deletions WHERE skill_id = :skillId) WHERE ${alike}
    UNION ALL SELECT 1 FROM runs JOIN run_cases ON run_id = runs.id
      WHERE skill_id = :skillId AND snapshot ->> 'prompt' IN (SELECT value FROM json_each(:prompts))`
  return Boolean(db.prepare(sql).get({ ...content, skillId, prompts: JSON.stringify(prompts) }))
}

/** Frees a path for another skill. The old one is still found if its folder turns up elsewhere. */
export function vacateFolder(db: Db, { path, skillId }: SkillFolder): void {
  const aside = `${path} (replaced ${skillId})`
  db.prepare('UPDATE runs SET folder = ? WHERE folder = ?').run(aside, path)
  db.prepare('UPDATE skill_folders SET path = ? WHERE path = ?').run(aside, path)
}

export function mergeSkills(db: Db, from: string, into: string): void {
  db.prepare(
    `DELETE FROM script_results AS old WHERE skill_id IN (:from, :into) AND EXISTS (SELECT 1 FROM script_results
       WHERE skill_id IN (:from, :into) AND key = old.key AND status = old.status
         AND (created_at, skill_id) > (old.created_at, old.skill_id))`,
  ).run({ from, into })
  for (const table of TABLES) db.prepare(`UPDATE ${table} SET skill_id = ? WHERE skill_id = ?`).run(into, from)
}

/** Its runs can be resumed from the new place. Its trust does not go along. */
export function moveFolder(db: Db, from: string, to: string): void {
  db.prepare('UPDATE runs SET folder = ? WHERE folder = ?').run(to, from)
  for (const table of ['skill_folders', 'folders']) db.prepare(`DELETE FROM ${table} WHERE path = ?`).run(from)
}

export function foldersOfSkill(db: Db, skillId: string): string[] {
  return db.prepare<[string], string>('SELECT path FROM skill_folders WHERE skill_id = ?').pluck().all(skillId)
}
