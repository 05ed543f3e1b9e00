import { judgeAttempt, suggestVerdict } from '../../domain/judgement'
import { disagrees, NO_DRAFT, type Review } from '../../domain/run'
import { addReview, loadAttempt } from '../store/attempts'
import { write, type Db } from '../store/database'
import { testerName } from '../store/settings'

export type ReviewChange = Partial<Pick<Review, 'score' | 'scoring' | 'ticks'>>

/** A score or a tick outside a walkthrough is a review like any other. What the tester said before stays. */
export function amendReview(db: Db, attemptId: string, change: ReviewChange): void {
  write(db, () => {
    const attempt = loadAttempt(db, attemptId)
    const tester = testerName(db)
    const last = attempt.reviews.findLast((review) => review.tester === tester)
    const { score, ticks } = { ...NO_DRAFT, ...last, ...change }
    const scoring = change.score === undefined ? (last?.scoring ?? null) : (change.scoring ?? null)
    const suggested = suggestVerdict(judgeAttempt(attempt, ticks), score)
    const own = attempt.draft?.verdict ?? (last && disagrees(last) ? last.verdict : null)
    const verdict = own ?? suggested ?? (score === null ? 'blocked' : 'pass')
    const note = attempt.draft?.note || (last?.note ?? '')
    addReview(db, attemptId, { verdict, score, scoring, ticks, note, suggested, tester })
  })
}
