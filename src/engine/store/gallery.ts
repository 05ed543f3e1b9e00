import { randomUUID } from 'node:crypto'
import type { Run } from '../../domain/model/run'
import type { ModelScoring, Preference } from '../../domain/results/gallery'
import { runOfAttempt } from './attempts'
import { now, type Db } from './database'
import { readRun } from './runs'

const OF_SKILL = 'SELECT attempts.id FROM attempts JOIN runs ON runs.id = run_id WHERE skill_id = :skillId'

/**
 * Newest first: the skill's tests and baselines that have a reply, less those that should not trigger.
 * Samples end out of order, and go by their end.
 */
export function exhibitIds(db: Db, skillId: string): string[] {
  return db
    .prepare<[object], string>(
      `${OF_SKILL} AND purpose IN ('test', 'baseline') AND snapshot ->> 'expect' != 'no-trigger'
         AND EXISTS (SELECT 1 FROM events WHERE attempt_id = attempts.id AND type = 'turn-ended' AND event ->> 'failure' IS NULL)
         AND (mode != 'headless' OR ended_at NOT NULL)
       ORDER BY iif(mode = 'headless', ended_at, attempts.started_at) DESC, attempts.rowid DESC`,
    )
    .pluck()
    .all({ skillId })
}

/** Finds an attempt's run, less its attempts. Each run is read once. */
export function runFinder(db: Db): (attemptId: string) => Run {
  const runs = new Map<string, Run>()
  return (attemptId) => {
    const id = runOfAttempt(db, attemptId) ?? ''
    const run = runs.get(id) ?? readRun(db, id, [])
    runs.set(id, run)
    return run
  }
}

/** Its place among the attempts at its case in its run, from 1. */
export function placeInRun(db: Db, attemptId: string): number {
  const sql = `SELECT count(*) FROM attempts own JOIN attempts other USING (run_id, case_id)
    WHERE own.id = ? AND (other.started_at, other.rowid) <= (own.started_at, own.rowid)`
  return db.prepare<[string], number>(sql).pluck().get(attemptId) ?? 1
}

export function removePreference(db: Db, { left, right }: Omit<Preference, 'winner'>, tester: string): void {
  db.prepare(
    'DELETE FROM preferences WHERE tester = :tester AND left_id IN (:left, :right) AND right_id IN (:left, :right)',
  ).run({ left, right, tester })
}

/** A tester has one choice on a pair, even from two windows. */
export function addPreference(db: Db, preference: Preference, tester: string): void {
  db.transaction(() => {
    removePreference(db, preference, tester)
    db.prepare('INSERT INTO preferences VALUES (:id, :left, :right, :winner, :tester, :createdAt)').run({
      ...preference,
      id: randomUUID(),
      tester,
      createdAt: now(),
    })
  })()
}

export function loadPreferences(db: Db, skillId: string): Preference[] {
  return db
    .prepare<[object], Preference>(
      `SELECT left_id AS "left", right_id AS "right", winner_id AS winner FROM preferences WHERE left_id IN (${OF_SKILL}) ORDER BY created_at, rowid`,
    )
    .all({ skillId })
}

export function addModelScoring(db: Db, attemptId: string, scoring: ModelScoring): void {
  db.prepare('INSERT INTO model_scorings VALUES (?, ?, ?, ?)').run(
    randomUUID(),
    attemptId,
    JSON.stringify(scoring),
    now(),
  )
}

/** Newest first. */
export function loadModelScorings(db: Db, attemptId: string): ModelScoring[] {
  return db
    .prepare<[string], string>(
      'SELECT scoring FROM model_scorings WHERE attempt_id = ? ORDER BY created_at DESC, rowid DESC',
    )
    .pluck()
    .all(attemptId)
    .map((scoring) => JSON.parse(scoring) as ModelScoring)
}
