import { judgeAttempt } from '../../domain/judge/judgement'
import { AGENT_NAMES } from '../../domain/model/agent'
import type { Draft } from '../../domain/model/review'
import { whatFailed } from '../../messages/cell'
import { findOriginalCase } from '../attempts/originals'
import { amendReview, type ReviewChange } from '../attempts/reviewing'
import { editDraft, loadAttempt } from '../store/attempts'
import { assertStated } from '../walkthrough/reviews'
import type { Engine } from './engine'

export function saveDraft(engine: Engine, attemptId: string, change: Partial<Draft>): void {
  editDraft(engine.db, attemptId, change)
  engine.walking?.held.touch(attemptId)
}

export function review(engine: Engine, attemptId: string, change: ReviewChange): void {
  assertStated(loadAttempt(engine.db, attemptId), change.verdict)
  amendReview(engine.db, attemptId, change)
  engine.reviewed(attemptId)
}

export async function makeGolden(engine: Engine, attemptId: string, note: string): Promise<void> {
  const attempt = loadAttempt(engine.db, attemptId)
  const found = whatFailed(judgeAttempt(attempt, attempt.draft?.ticks))
  const where = `${AGENT_NAMES[attempt.agent]}, ${attempt.startedAt.slice(0, 10)}`
  const reason = `${[note.trim(), ...found].filter(Boolean).join('; ') || 'Failed in review'} (${where})`
  const { folder } = engine.bench.skill.inspection.skill
  const tried = findOriginalCase(engine.db, folder, attempt.case) ?? attempt.case
  await engine.bench.skill.editCases('making a case golden', (edit) => edit.makeGolden(tried, reason))
  engine.walking?.takeCases()
}
