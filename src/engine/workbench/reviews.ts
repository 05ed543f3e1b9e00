import { judgeAttempt } from '../../domain/judge/judgement'
import type { Wording } from '../../domain/model/phrase'
import type { Draft } from '../../domain/model/review'
import { agentName } from '../../messages/agent'
import { whatFailed } from '../../messages/cell'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
import { findOriginalCase } from '../attempts/originals'
import { amendReview, type ReviewChange } from '../attempts/reviewing'
import { editDraft, loadAttempt } from '../store/attempts'
import { assertStated } from '../walkthrough/reviews'
import type { Engine } from './engine'

export function saveDraft(engine: Engine, attemptId: string, change: Partial<Draft>): void {
  editDraft(engine.db, attemptId, change)
  engine.runner.live(attemptId)?.saveShown()
  engine.runs.walking?.held.touch(attemptId)
}

export function review(engine: Engine, attemptId: string, change: ReviewChange): void {
  assertStated(loadAttempt(engine.db, attemptId), change.verdict)
  amendReview(engine.db, attemptId, change)
  engine.reviewed(attemptId)
}

export async function makeGolden(engine: Engine, attemptId: string, note: string): Promise<void> {
  const attempt = loadAttempt(engine.db, attemptId)
  const found = whatFailed(judgeAttempt(attempt, attempt.draft?.ticks))
  const [first = phrase('bench.golden-no-reason'), ...rest] = [note.trim(), ...found].filter(Boolean)
  // It is written into the case file, in the tester's language.
  const reason = say('bench.golden-reason', {
    reason: rest.reduce((before: Wording, next) => phrase('bench.golden-reasons', { before, next }), first),
    agent: agentName(attempt.agent),
    date: attempt.startedAt.slice(0, 10),
  })
  const { folder } = engine.bench.skill.inspection.skill
  const tried = findOriginalCase(engine.db, folder, attempt.case) ?? attempt.case
  await engine.bench.skill.editCases(phrase('bench.making-golden'), (edit) => edit.makeGolden(tried, reason))
  engine.runs.walking?.takeCases()
}
