import { judgeAttempt, suggestVerdict } from '../../domain/judge/judgement'
import { NO_DRAFT, type Review, type Verdict } from '../../domain/model/review'
import { enteredIn } from '../../domain/results/walking'
import { addReview, loadAttempt } from '../store/attempts'
import { write, type Db } from '../store/database'
import { testerName } from '../store/settings'

export type ReviewChange = Partial<Pick<Review, 'score' | 'scoring' | 'ticks'>>

function implied({ suggested, score }: Pick<Review, 'suggested' | 'score'>): Verdict {
  return suggested ?? (score === null ? 'blocked' : 'pass')
}

/** A verdict that the tester chose stays theirs, even after a score that happened to suggest the same. */
function ownVerdict(reviews: readonly Review[]): Verdict | undefined {
  const standing = reviews.at(-1)?.verdict
  const since = reviews.slice(reviews.findLastIndex(({ verdict }) => verdict !== standing) + 1)
  return since.find((review) => review.verdict !== implied(review))?.verdict
}

/** A score or a tick outside a walkthrough is a review like any other. What the tester said before stays. */
export function amendReview(db: Db, attemptId: string, change: ReviewChange): void {
  write(db, () => {
    const attempt = loadAttempt(db, attemptId)
    const tester = testerName(db)
    const own = attempt.reviews.filter((review) => review.tester === tester)
    const last = own.at(-1)
    const draft = enteredIn(attempt)
    const { score, ticks } = { ...NO_DRAFT, ...last, ...draft, ...change }
    const kept = change.score === undefined && score === last?.score ? last.scoring : null
    const scoring = change.scoring ?? kept
    const suggested = suggestVerdict(judgeAttempt(attempt, ticks), score)
    const verdict = draft?.verdict ?? ownVerdict(own) ?? implied({ suggested, score })
    const note = draft?.note || (last?.note ?? '')
    addReview(db, attemptId, { verdict, score, scoring, ticks, note, suggested, tester })
  })
}
