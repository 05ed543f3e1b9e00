import { randomUUID } from 'node:crypto'
import { inWalkingOrder, type Case } from '../../domain/model/case'
import { groupBy } from '../../domain/model/group'
import { opinionsOf, scoreOf } from '../../domain/model/opinion'
import type { Plan } from '../../domain/model/plan'
import { refusal } from '../../messages/problem'
import type { Attempt, Halt, Run, RunCase } from '../../domain/model/run'
import type { Revision } from '../../domain/model/skill'
import { isDigestible } from '../../domain/results/digest'
import { sampleOf } from '../../domain/results/sample'
import { samplingOf, type Sampling } from '../../domain/results/sampling'
import { loadReviews, mapAttempts } from './attempts'
import { now, reused, write, type Db } from './database'
import { caseToStore, maskOf } from './masking'
import { loadRevision } from './revisions'

type RunRow = Omit<Run, 'revision' | 'cases' | 'plan' | 'halts' | 'isImported'> &
  Readonly<Record<'revisionId' | 'plan' | 'halts', string> & { folder: string | null }>

interface CaseRow {
  readonly id: string
  readonly snapshot: string
  readonly progress: RunCase['progress']
}

export function createRun(
  db: Db,
  {
    skillName,
    revision,
    label,
    plan,
    folder,
    skillId,
  }: Pick<Run, 'skillName' | 'revision' | 'label' | 'plan'> & Record<'folder' | 'skillId', string>,
  cases: readonly Case[],
): string {
  const id = randomUUID()
  const kind: Run['kind'] = plan.sampling ? 'sampling' : 'walkthrough'
  write(db, () => {
    db.prepare(
      `INSERT INTO runs (id, kind, skill_name, folder, agent, revision_id, label, started_at, plan, skill_id)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(id, kind, skillName, folder, plan.agents[0]?.agent, revision.id, label, now(), JSON.stringify(plan), skillId)
    setRunCases(
      db,
      id,
      inWalkingOrder(cases).map((each) => ({ case: each, progress: 'pending' })),
    )
  })
  return id
}

export function setPlan(db: Db, runId: string, plan: Plan): void {
  db.prepare('UPDATE runs SET plan = ? WHERE id = ?').run(JSON.stringify(plan), runId)
}

export function setHalts(db: Db, runId: string, halts: readonly Halt[]): void {
  db.prepare('UPDATE runs SET halts = ? WHERE id = ?').run(JSON.stringify(maskOf(db).all(halts)), runId)
}

export function ownerOf(db: Db, runId: string): number | null {
  return db.prepare<[string], number | null>('SELECT owner FROM runs WHERE id = ?').pluck().get(runId) ?? null
}

export function setOwner(db: Db, runId: string, owner: number | null): void {
  db.prepare('UPDATE runs SET owner = ? WHERE id = ?').run(owner, runId)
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
      upsert.run(runId, entry.case.id, position, JSON.stringify(caseToStore(db, entry.case)), entry.progress),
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

/** A run whose attempts are no tests: it tried a description, or was part of a routing run. */
const IS_ASIDE = `coalesce(plan ->> '$.sampling.candidate', plan ->> '$.sampling.routing') NOT NULL`

type Listed = Pick<Run, 'id' | 'kind' | 'finishedAt'> & { readonly folder: string | null; readonly isAside: 0 | 1 }

/** Newest first. */
export function listRuns(db: Db, skillId: string): Listed[] {
  return db
    .prepare<[string], Listed>(
      `SELECT id, kind, folder, finished_at AS finishedAt, ${IS_ASIDE} AS isAside
       FROM runs WHERE skill_id = ? ORDER BY started_at DESC, id`,
    )
    .all(skillId)
}

/** Each of the skill's cases that had a secret. */
export function loadMaskedCases(db: Db, skillId: string): Case[] {
  const sql = `SELECT DISTINCT snapshot FROM runs JOIN run_cases ON id = run_id
    WHERE skill_id = ? AND snapshot ->> 'key' NOT NULL`
  return reused<string>(db, sql)
    .pluck()
    .all(skillId)
    .map((snapshot) => JSON.parse(snapshot) as Case)
}

export function countAttempts(db: Db, runIds: readonly string[]): number {
  const sql = 'SELECT count(*) FROM attempts WHERE run_id IN (SELECT value FROM json_each(?))'
  return reused<number>(db, sql).pluck().get(JSON.stringify(runIds)) ?? 0
}

export function skillOfRun(db: Db, runId: string): string | undefined {
  return reused<string>(db, 'SELECT skill_id FROM runs WHERE id = ?').pluck().get(runId)
}

/** Of those that were made from this very folder. */
export function latestRun(db: Db, folder: string, kind: Run['kind']): string | undefined {
  const sql = `SELECT id FROM runs WHERE folder = ? AND kind = ? AND NOT (${IS_ASIDE})
    ORDER BY started_at DESC, rowid DESC LIMIT 1`
  return db.prepare<[string, string], string>(sql).pluck().get(folder, kind)
}

/** Newest first: what was chosen for the runs that were made from this folder. */
export function plansFrom(db: Db, folder: string): Plan[] {
  const sql = `SELECT json_remove(plan, '$.stopping') FROM runs WHERE folder = ? GROUP BY 1 ORDER BY max(started_at) DESC`
  return db
    .prepare<[string], string>(sql)
    .pluck()
    .all(folder)
    .map((plan) => JSON.parse(plan) as Plan)
}

/** By case id: the score of its newest scored attempt in the skill's walkthroughs that began before this one. */
export function earlierScores(db: Db, { id, startedAt }: Run): Record<string, number | null> {
  const rows = db
    .prepare<[string, string], [string, string]>(
      `SELECT case_id, attempt_id FROM runs CROSS JOIN attempts ON runs.id = run_id CROSS JOIN reviews ON attempts.id = attempt_id
       WHERE skill_id = (SELECT skill_id FROM runs WHERE id = ?) AND kind = 'walkthrough' AND runs.started_at < ? AND score NOT NULL
       ORDER BY attempts.started_at`,
    )
    .raw()
    .all(id, startedAt)
  return Object.fromEntries(
    [...new Map(rows)].map(([caseId, attemptId]) => [caseId, scoreOf(opinionsOf(loadReviews(db, attemptId)))]),
  )
}

export function readRun(db: Db, id: string, attempts: readonly Attempt[]): Run {
  const row = db
    .prepare<[string], RunRow>(
      `SELECT id, kind, skill_name AS skillName, agent, revision_id AS revisionId, label, started_at AS startedAt,
         finished_at AS finishedAt, current_case_id AS currentCaseId, plan, halts, folder
       FROM runs WHERE id = ?`,
    )
    .get(id)
  if (!row) throw refusal('stored.no-run', { id })
  const { revisionId, plan, halts, folder, ...run } = row
  const byCase = groupBy(attempts, (attempt) => attempt.case.id)
  const cases = db
    .prepare<[string], CaseRow>(
      'SELECT case_id AS id, snapshot, progress FROM run_cases WHERE run_id = ? ORDER BY position',
    )
    .all(id)
    .map(({ id, snapshot, progress }) => ({
      case: JSON.parse(snapshot) as Case,
      progress,
      attempts: byCase.get(id) ?? [],
    }))
    .filter(({ progress, attempts }) => progress !== 'removed' || attempts.length > 0)
  const revision = loadRevision(db, revisionId)
  return {
    ...run,
    plan: JSON.parse(plan) as Plan,
    halts: JSON.parse(halts) as Halt[],
    isImported: folder === null,
    revision,
    cases,
  }
}

/** One transaction, so that another process's writes are seen whole or not at all. */
export function loadRun(db: Db, id: string): Run {
  return db.transaction(() =>
    readRun(
      db,
      id,
      mapAttempts(db, id, (attempt) => attempt),
    ),
  )()
}

/** Holds one attempt's evidence at a time. */
export function loadSampling(db: Db, id: string): Sampling {
  return db.transaction(() => {
    const sampling = samplingOf(readRun(db, id, []))
    const samples = mapAttempts(db, id, (attempt) => (isDigestible(attempt) ? [sampleOf(attempt, sampling)] : []))
    return { ...sampling, samples: samples.flat() }
  })()
}

/** By folder, or by name for imported runs that have joined none yet: the revision of its last finished walkthrough that has a review. */
export function lastReviewed(db: Db): Map<string, { revision: Revision; at: string }> {
  const rows = db
    .prepare<[], Revision & { path: string; at: string }>(
      `SELECT coalesce(path, skill_name) AS path, finished_at AS at, revisions.* FROM runs
       JOIN revisions ON revisions.id = runs.revision_id LEFT JOIN skill_folders USING (skill_id)
       WHERE finished_at IS NOT NULL AND kind = 'walkthrough'
         AND EXISTS (SELECT 1 FROM attempts JOIN reviews ON attempt_id = attempts.id WHERE run_id = runs.id)
       ORDER BY finished_at`,
    )
    .all()
  return new Map(rows.map(({ path, at, ...revision }) => [path, { revision, at }]))
}
