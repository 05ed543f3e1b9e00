import type { Database } from 'better-sqlite3'
import { randomUUID } from 'node:crypto'
import { userInfo } from 'node:os'
import type { Waiver } from '../../../domain/gate/sign-off'
import type { Case } from '../../../domain/model/case'
import { groupBy } from '../../../domain/model/group'
import type { Plan } from '../../../domain/model/plan'
import type { Review } from '../../../domain/model/review'
import { scriptStatus, type ScriptReport } from '../../../domain/model/scripts'
import type { Revision } from '../../../domain/model/skill'
import {
  pinsOfFormat1,
  testerIdOf,
  upgradedCase,
  upgradedReviews,
  upgradedRevision,
  upgradedWaiver,
  type ContentOf,
} from './upgrades'

// Not translated: SQL.
const TABLES = `
  -- Folders with one skill_id are one skill. origin names its place in a repository, and mark the folder itself,
  -- wherever it is moved. The three hashes are of what it held when it was last seen.
  CREATE TABLE skill_folders (
    path TEXT PRIMARY KEY,
    skill_id TEXT NOT NULL,
    name TEXT NOT NULL,
    origin TEXT,
    mark TEXT,
    triggering TEXT,
    instructions TEXT,
    files TEXT
  ) STRICT;

  DROP TRIGGER digest_after_run;
  DROP TRIGGER digest_after_attempt;
  DROP TRIGGER reviews_are_append_only;
  DROP TRIGGER sign_offs_are_append_only;
  DROP INDEX runs_by_skill;
  ALTER TABLE runs ADD COLUMN skill_id TEXT NOT NULL DEFAULT '';
  ALTER TABLE sign_offs ADD COLUMN skill_id TEXT NOT NULL DEFAULT '';
  ALTER TABLE reviews ADD COLUMN tester_id TEXT NOT NULL DEFAULT '';
  ALTER TABLE reviews ADD COLUMN is_chosen INTEGER NOT NULL DEFAULT 0;

  -- The newest result of each status that a skill's script tests had on each set of files. key is a hash of those.
  CREATE TABLE script_results (
    skill_id TEXT NOT NULL,
    key TEXT NOT NULL,
    status TEXT NOT NULL,
    report TEXT NOT NULL,
    created_at TEXT NOT NULL,
    PRIMARY KEY (skill_id, key, status)
  ) STRICT;

  CREATE TABLE manual_results (
    id TEXT PRIMARY KEY,
    skill_id TEXT NOT NULL,
    created_at TEXT NOT NULL,
    result TEXT NOT NULL
  ) STRICT;

  CREATE TABLE deletions (
    id TEXT PRIMARY KEY,
    skill_id TEXT NOT NULL,
    skill_name TEXT NOT NULL,
    created_at TEXT NOT NULL,
    deletion TEXT NOT NULL
  ) STRICT;

  -- A model's answers on an attempt's checklist.
  CREATE TABLE rulings (
    id TEXT PRIMARY KEY,
    attempt_id TEXT NOT NULL REFERENCES attempts,
    ruling TEXT NOT NULL,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX rulings_by_attempt ON rulings (attempt_id);

  -- A cache. Any row can be deleted, and is made again from the evidence. With no listing, it is being made.
  DROP TABLE digests;
  CREATE TABLE digests (
    run_id TEXT PRIMARY KEY,
    version TEXT NOT NULL,
    stamp TEXT NOT NULL,
    listing TEXT,
    attempts TEXT
  ) STRICT;
`

const GUARDS = `
  DROP TABLE script_reports;
  CREATE INDEX runs_by_skill ON runs (skill_id, started_at);
  CREATE TRIGGER digest_after_run AFTER UPDATE OF skill_name, revision_id, finished_at, plan ON runs
    BEGIN DELETE FROM digests WHERE run_id = NEW.id; END;
  CREATE TRIGGER digest_after_attempt AFTER UPDATE OF ended_at, model ON attempts
    BEGIN DELETE FROM digests WHERE run_id = NEW.run_id; END;
  CREATE TRIGGER digest_after_ruling AFTER INSERT ON rulings
    BEGIN DELETE FROM digests WHERE run_id = (SELECT run_id FROM attempts WHERE id = NEW.attempt_id); END;
  CREATE TRIGGER reviews_are_append_only BEFORE UPDATE ON reviews
    BEGIN SELECT RAISE(ABORT, 'A review is never changed'); END;
  CREATE TRIGGER sign_offs_are_append_only BEFORE UPDATE OF revision_id, tester, note, waivers, created_at ON sign_offs
    BEGIN SELECT RAISE(ABORT, 'A sign-off is never changed'); END;
`

/** Each folder becomes a skill. What was imported joins the one with its revision, or else the last used of its name. */
function giveSkills(db: Database): void {
  const all = `SELECT folder, skill_name AS name, revision_id, started_at AS at FROM runs
    UNION ALL SELECT folder, skill_name, revision_id, created_at FROM sign_offs
    UNION ALL SELECT folder, coalesce(name, ''), NULL, '' FROM script_reports LEFT JOIN folders ON path = folder`
  const rows = db
    .prepare<[], { folder: string | null; name: string; revision_id: string | null }>(`${all} ORDER BY at`)
    .all()
  const ids = new Map<string, string>()
  const idOf = (key: string): string => ids.get(key) ?? (ids.set(key, randomUUID()), idOf(key))
  const local = rows.filter(({ folder }) => folder !== null)
  for (const [path, name] of new Map(local.map(({ folder, name }) => [folder, name])))
    db.prepare('INSERT INTO skill_folders (path, skill_id, name) VALUES (?, ?, ?)').run(path, idOf(`at ${path}`), name)
  for (const table of ['runs', 'sign_offs']) {
    db.exec(
      `UPDATE ${table} SET skill_id = (SELECT skill_id FROM skill_folders WHERE path = folder) WHERE folder NOT NULL`,
    )
    const join = db.prepare(
      `UPDATE ${table} SET skill_id = ? WHERE folder IS NULL AND skill_name = ? AND revision_id = ?`,
    )
    for (const { name, revision_id: revision } of rows.filter(({ folder }) => folder === null)) {
      const home =
        local.findLast((each) => each.revision_id === revision) ?? local.findLast((each) => each.name === name)
      join.run(idOf(home ? `at ${home.folder}` : `named ${name}`), name, revision)
    }
  }
}

function upgradeScripts(db: Database): void {
  const sql = 'SELECT skill_id AS id, key, report FROM script_reports JOIN skill_folders ON path = folder'
  const insert = db.prepare(`INSERT INTO script_results VALUES (?, ?, ?, ?, '1970-01-01T00:00:00.000Z')`)
  for (const { id, key, report } of db.prepare<[], Record<'id' | 'key' | 'report', string>>(sql).all())
    insert.run(id, key, scriptStatus(JSON.parse(report) as ScriptReport), report)
}

function upgradeReviews(db: Database): void {
  const reviews = db
    .prepare<[], Pick<Review, 'id' | 'tester' | 'verdict' | 'suggested' | 'score'> & { attempt: string }>(
      'SELECT id, attempt_id AS attempt, tester, verdict, suggested, score FROM reviews ORDER BY created_at, rowid',
    )
    .all()
  const update = db.prepare('UPDATE reviews SET tester_id = ?, is_chosen = ? WHERE id = ?')
  for (const own of groupBy(reviews, ({ attempt }) => attempt).values())
    for (const { id, testerId, isChosen } of upgradedReviews(own)) update.run(testerId, Number(isChosen), id)
  const name =
    db.prepare<[], string>(`SELECT value FROM settings WHERE key = 'tester'`).pluck().get() ?? userInfo().username
  if (reviews.some(({ tester }) => tester === name))
    db.prepare(`INSERT INTO settings VALUES ('tester-id', ?)`).run(testerIdOf(name))
}

function contentIn(db: Database): ContentOf {
  const find = db.prepare<[string], Buffer>('SELECT content FROM blobs WHERE hash = ?').pluck()
  return (hash) => find.get(hash)
}

function upgradeCases(db: Database): void {
  const isOld = `snapshot ->> 'expect' = 'unspecified' OR snapshot -> 'fixtures' NOT NULL`
  const contentOf = contentIn(db)
  for (const table of ['run_cases', 'attempts']) {
    const snapshots = db.prepare<[], string>(`SELECT DISTINCT snapshot FROM ${table} WHERE ${isOld}`).pluck().all()
    const upgraded = new Map(snapshots.map((old) => [old, upgradedCase(JSON.parse(old) as Case, contentOf)]))
    db.function('upgraded_case', (snapshot: string) => JSON.stringify(upgraded.get(snapshot)))
    db.exec(`UPDATE ${table} SET snapshot = upgraded_case(snapshot) WHERE ${isOld}`)
  }
}

function upgradeRevisions(db: Database): void {
  const filesOf = db.prepare<[string], { path: string; executable: number; hash: string }>(
    'SELECT path, executable, hash FROM revision_files WHERE revision_id = ?',
  )
  const update = db.prepare('UPDATE revisions SET triggering = :triggering, files = :files WHERE id = :id')
  const contentOf = contentIn(db)
  for (const old of db.prepare<[], Revision>('SELECT * FROM revisions').all()) {
    const files = filesOf.all(old.id).map((file) => ({ ...file, executable: file.executable === 1 }))
    update.run(upgradedRevision(old, files, contentOf))
  }
}

function upgradePlans(db: Database): void {
  const triggering = db.prepare<[string], string>('SELECT triggering FROM revisions WHERE id = ?').pluck()
  const update = db.prepare(`UPDATE runs SET plan = json_set(plan, '$.pins', json(?)) WHERE id = ?`)
  const runs = db.prepare<[], { id: string; plan: string; folder: string | null }>('SELECT id, plan, folder FROM runs')
  for (const { id, plan, folder } of runs.all())
    update.run(JSON.stringify(pinsOfFormat1(JSON.parse(plan) as Plan, folder, (each) => triggering.get(each))), id)
}

function upgradeWaivers(db: Database): void {
  const update = db.prepare('UPDATE sign_offs SET waivers = ? WHERE id = ?')
  for (const { id, waivers } of db
    .prepare<[], Record<'id' | 'waivers', string>>('SELECT id, waivers FROM sign_offs')
    .all())
    update.run(JSON.stringify((JSON.parse(waivers) as Waiver[]).map(upgradedWaiver)), id)
}

export function toFormat2(db: Database): void {
  db.exec(TABLES)
  for (const step of [
    giveSkills,
    upgradeScripts,
    upgradeCases,
    upgradeRevisions,
    upgradeReviews,
    upgradePlans,
    upgradeWaivers,
  ])
    step(db)
  db.exec(GUARDS)
}
