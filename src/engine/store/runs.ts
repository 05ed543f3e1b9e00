import { randomUUID } from 'node:crypto'
import type { AgentId } from '../../domain/model/agent'
import { inWalkingOrder, type Case } from '../../domain/model/case'
import { groupBy } from '../../domain/model/group'
import type { Plan } from '../../domain/model/plan'
import { Refusal } from '../../domain/model/problem'
import type { Attempt, Halt, Run, RunCase } from '../../domain/model/run'
import type { Revision } from '../../domain/model/skill'
import { sampleOf } from '../../domain/results/sample'
import { samplingOf, type Sampling } from '../../domain/results/sampling'
import { attemptIds, loadAttempt } from './attempts'
import { now, write, type Db } from './database'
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
  folder: string,
  { skillName, revision, label, plan }: Pick<Run, 'skillName' | 'revision' | 'label' | 'plan'>,
  cases: readonly Case[],
): string {
  const id = randomUUID()
  const kind: Run['kind'] = plan.sampling ? 'sampling' : 'walkthrough'
  write(db, () => {
    db.prepare(
      `INSERT INTO runs (id, kind, skill_name, folder, agent, revision_id, label, started_at, plan)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(id, kind, skillName, folder, plan.agents[0]?.agent, revision.id, label, now(), JSON.stringify(plan))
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
  db.prepare('UPDATE runs SET halts = ? WHERE id = ?').run(JSON.stringify(halts), runId)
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

type Listed = Pick<Run, 'id' | 'kind'> & { readonly folder: string | null; readonly isCandidate: 0 | 1 }
export type Named = Readonly<Record<'name' | 'folder', string>>

/** Newest first. A skill is matched by name; the folder keeps its runs together when it is renamed. */
export function listRuns(db: Db, skill: Named): Listed[] {
  return db
    .prepare<[string, string], Listed>(
      `SELECT id, kind, folder, plan ->> '$.sampling.candidate' NOT NULL AS isCandidate FROM runs
       WHERE skill_name = ? OR folder = ? ORDER BY started_at DESC, rowid DESC`,
    )
    .all(skill.name, skill.folder)
}

/** Of those that were made from this very folder. */
export function latestRun(db: Db, skill: Named, kind: Run['kind']): string | undefined {
  return listRuns(db, skill).find((run) => run.kind === kind && run.folder === skill.folder && !run.isCandidate)?.id
}

/** Of the last sampling on this agent that was made from this folder. */
export function lastPlanWith(db: Db, folder: string, agent: AgentId): Plan | undefined {
  const sql = `SELECT plan FROM runs, json_each(plan, '$.agents') WHERE folder = ? AND kind = 'sampling' AND value ->> 'agent' = ?
    AND plan ->> '$.sampling.candidate' IS NULL ORDER BY started_at DESC`
  const plan = db.prepare<[string, string], string>(sql).pluck().get(folder, agent)
  return plan === undefined ? plan : (JSON.parse(plan) as Plan)
}

/** By case id: the newest score from the skill's walkthroughs that began before this one. */
export function earlierScores(db: Db, { skillName, startedAt }: Run): Record<string, number> {
  const rows = db
    .prepare<[string, string], [string, number]>(
      `SELECT case_id, score FROM reviews JOIN attempts ON attempts.id = attempt_id JOIN runs ON runs.id = run_id
       WHERE skill_name = ? AND kind = 'walkthrough' AND runs.started_at < ? AND score IS NOT NULL
       ORDER BY runs.started_at, created_at`,
    )
    .raw()
    .all(skillName, startedAt)
  return Object.fromEntries(rows)
}

export function readRun(db: Db, id: string, attempts: readonly Attempt[]): Run {
  const row = db
    .prepare<[string], RunRow>(
      `SELECT id, kind, skill_name AS skillName, agent, revision_id AS revisionId, label, started_at AS startedAt,
         finished_at AS finishedAt, current_case_id AS currentCaseId, plan, halts, folder
       FROM runs WHERE id = ?`,
    )
    .get(id)
  if (!row) throw new Refusal(`There is no run ${id}.`, 'Choose one from History.')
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
      attemptIds(db, id).map((each) => loadAttempt(db, each)),
    ),
  )()
}

/** Holds one attempt's evidence at a time. */
export function loadSampling(db: Db, id: string): Sampling {
  const samplesOf = (attempt: Attempt): Sampling['samples'] => (attempt.endedAt ? [sampleOf(attempt)] : [])
  return db.transaction(() => ({
    ...samplingOf(readRun(db, id, [])),
    samples: attemptIds(db, id).flatMap((each) => samplesOf(loadAttempt(db, each))),
  }))()
}

/** By skill name: the revision of its last finished walkthrough that has a review. */
export function lastReviewed(db: Db): Map<string, { revision: Revision; at: string }> {
  const rows = db
    .prepare<[], Revision & { name: string; at: string }>(
      `SELECT skill_name AS name, finished_at AS at, revisions.* FROM runs JOIN revisions ON revisions.id = runs.revision_id
       WHERE finished_at IS NOT NULL AND kind = 'walkthrough'
         AND EXISTS (SELECT 1 FROM attempts JOIN reviews ON attempt_id = attempts.id WHERE run_id = runs.id)
       ORDER BY finished_at`,
    )
    .all()
  return new Map(rows.map(({ name, at, ...revision }) => [name, { revision, at }]))
}
