import { randomUUID } from 'node:crypto'
import type { Case } from '../../domain/case'
import { Refusal } from '../../domain/problem'
import type { Run, RunCase } from '../../domain/run'
import type { Revision } from '../../domain/skill'
import { loadAttempts } from './attempts'
import { now, write, type Db } from './database'
import { loadRevision } from './revisions'

type RunRow = Omit<Run, 'revision' | 'cases'> & { readonly revisionId: string }

interface CaseRow {
  readonly id: string
  readonly snapshot: string
  readonly progress: RunCase['progress']
}

export function createRun(
  db: Db,
  folder: string,
  run: Pick<Run, 'skillName' | 'agent' | 'revision' | 'label'>,
): string {
  const id = randomUUID()
  db.prepare(
    `INSERT INTO runs (id, kind, skill_name, folder, agent, revision_id, label, started_at)
     VALUES (?, 'walkthrough', ?, ?, ?, ?, ?, ?)`,
  ).run(id, run.skillName, folder, run.agent, run.revision.id, run.label, now())
  return id
}

export function setRunRevision(db: Db, runId: string, skillName: string, revisionId: string): void {
  db.prepare('UPDATE runs SET skill_name = ?, revision_id = ? WHERE id = ?').run(skillName, revisionId, runId)
}

/** Writes the cases in this order. */
export function setRunCases(db: Db, runId: string, cases: readonly Pick<RunCase, 'case' | 'progress'>[]): void {
  const upsert = db.prepare(
    `INSERT INTO run_cases (run_id, case_id, position, snapshot, progress) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET position = excluded.position, snapshot = excluded.snapshot, progress = excluded.progress`,
  )
  write(db, () =>
    cases.forEach((entry, position) =>
      upsert.run(runId, entry.case.id, position, JSON.stringify(entry.case), entry.progress),
    ),
  )
}

export function setProgress(db: Db, runId: string, caseId: string, progress: RunCase['progress']): void {
  db.prepare(`UPDATE run_cases SET progress = ? WHERE run_id = ? AND case_id = ? AND progress != 'removed'`).run(
    progress,
    runId,
    caseId,
  )
}

export function setCurrentCase(db: Db, runId: string, caseId: string | null): void {
  db.prepare('UPDATE runs SET current_case_id = ? WHERE id = ?').run(caseId, runId)
}

export function setFinished(db: Db, runId: string, finished: boolean): void {
  const sql = 'UPDATE runs SET finished_at = iif(?, coalesce(finished_at, ?), NULL) WHERE id = ?'
  db.prepare(sql).run(Number(finished), now(), runId)
}

/** Newest first. A skill is matched by name; the folder keeps its runs together when it is renamed. */
export function listRuns(db: Db, skill: { name: string; folder: string }): { id: string; folder: string | null }[] {
  return db
    .prepare<[string, string], { id: string; folder: string | null }>(
      'SELECT id, folder FROM runs WHERE skill_name = ? OR folder = ? ORDER BY started_at DESC, rowid DESC',
    )
    .all(skill.name, skill.folder)
}

/** By case id: the newest score from the skill's runs that began before this one. */
export function earlierScores(db: Db, { skillName, startedAt }: Run): Record<string, number> {
  const rows = db
    .prepare<[string, string], [string, number]>(
      `SELECT case_id, score FROM reviews JOIN attempts ON attempts.id = attempt_id JOIN runs ON runs.id = run_id
       WHERE skill_name = ? AND runs.started_at < ? AND score IS NOT NULL ORDER BY runs.started_at, created_at`,
    )
    .raw()
    .all(skillName, startedAt)
  return Object.fromEntries(rows)
}

function readRun(db: Db, id: string): Run {
  const row = db
    .prepare<[string], RunRow>(
      `SELECT id, kind, skill_name AS skillName, agent, revision_id AS revisionId, label, started_at AS startedAt,
         finished_at AS finishedAt, current_case_id AS currentCaseId
       FROM runs WHERE id = ?`,
    )
    .get(id)
  if (!row) throw new Refusal(`There is no run ${id}.`, 'Choose one from History.')
  const { revisionId, ...run } = row
  const attempts = loadAttempts(db, id)
  const cases = db
    .prepare<[string], CaseRow>(
      'SELECT case_id AS id, snapshot, progress FROM run_cases WHERE run_id = ? ORDER BY position',
    )
    .all(id)
    .map(({ id, snapshot, progress }) => ({
      case: JSON.parse(snapshot) as Case,
      progress,
      attempts: attempts.filter(({ caseId }) => caseId === id).map(({ caseId, ...attempt }) => attempt),
    }))
    .filter(({ progress, attempts }) => progress !== 'removed' || attempts.length > 0)
  return { ...run, revision: loadRevision(db, revisionId), cases }
}

/** One transaction, so that another process's writes are seen whole or not at all. */
export function loadRun(db: Db, id: string): Run {
  return db.transaction(readRun)(db, id)
}

/** By skill name: the revision of its last finished walkthrough that has a review. */
export function lastReviewed(db: Db): Map<string, { revision: Revision; at: string }> {
  const rows = db
    .prepare<[], Revision & { name: string; at: string }>(
      `SELECT skill_name AS name, finished_at AS at, revisions.* FROM runs JOIN revisions ON revisions.id = runs.revision_id
       WHERE finished_at IS NOT NULL
         AND EXISTS (SELECT 1 FROM attempts JOIN reviews ON attempt_id = attempts.id WHERE run_id = runs.id)
       ORDER BY finished_at`,
    )
    .all()
  return new Map(rows.map(({ name, at, ...revision }) => [name, { revision, at }]))
}
