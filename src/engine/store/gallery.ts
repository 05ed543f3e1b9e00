import { randomUUID } from 'node:crypto'
import type { ModelScoring, Preference } from '../../domain/results/gallery'
import { now, type Db } from './database'

const OF_SKILL = 'SELECT attempts.id FROM attempts JOIN runs ON runs.id = run_id WHERE skill_id = :skillId'

/**
 * Newest first: the skill's tests and baselines that have a reply, less those that should not trigger.
 * Samples end out of order, so they go by their end, and a late one renumbers no other.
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

export function addPreference(db: Db, preference: Preference, tester: string): void {
  db.prepare('INSERT INTO preferences VALUES (:id, :left, :right, :winner, :tester, :createdAt)').run({
    ...preference,
    id: randomUUID(),
    tester,
    createdAt: now(),
  })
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
