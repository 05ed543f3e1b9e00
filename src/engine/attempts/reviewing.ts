import { judgeAttempt, suggestVerdict } from '../../domain/judge/judgement'
import { NO_DRAFT, type Review } from '../../domain/model/review'
import { enteredIn } from '../../domain/results/walking'
import { addReview, loadAttempt } from '../store/attempts'
import { write, type Db } from '../store/database'
import { currentTester } from '../store/settings'

export type ReviewChange = Partial<Pick<Review, 'verdict' | 'score' | 'scoring' | 'ticks'>>

/** A verdict, a score or a tick outside a walkthrough is a review like any other. What the tester chose before stays. */
export function amendReview(db: Db, attemptId: string, change: ReviewChange): void {
  write(db, () => {
    const attempt = loadAttempt(db, attemptId)
    const tester = currentTester(db)
    const last = attempt.reviews.findLast(({ testerId }) => testerId === tester.testerId)
    const draft = enteredIn(attempt)
    const { score, ticks } = { ...NO_DRAFT, ...last, ...draft, ...change }
    const kept = change.score === undefined && score === last?.score ? last.scoring : null
    const judgement = judgeAttempt(attempt, ticks)
    const suggested = suggestVerdict(judgement, score)
    const chosen = change.verdict ?? draft?.verdict ?? (last?.isChosen ? last.verdict : null)
    // With nothing else to judge, a usable score is the pass.
    const implied = score !== null && judgement.result === null ? 'pass' : 'blocked'
    addReview(db, attemptId, {
      ...{ ...tester, score, ticks, suggested, verdict: chosen ?? suggested ?? implied, isChosen: chosen !== null },
      ...{ scoring: change.scoring ?? kept, note: draft?.note || (last?.note ?? '') },
    })
  })
}
