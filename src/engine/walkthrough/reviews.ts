import { randomUUID } from 'node:crypto'
import { judgeAttempt, suggestVerdict } from '../../domain/judge/judgement'
import { isStatedFor } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { eventsOf, replyOf, type Evidence, type Observation, type Outcome } from '../../domain/model/evidence'
import type { Review, Verdict } from '../../domain/model/review'
import type { Attempt, Run } from '../../domain/model/run'
import { lacksOutcome, mustStateOutcome, ownReview } from '../../domain/results/walking'
import { phrase } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { findOriginalCase } from '../attempts/originals'
import { replyTestsOf } from '../attempts/reply-tests'
import { unknown } from '../attempts/tested'
import { MaskedEvidence } from '../secrets/evidence'
import { MASK } from '../secrets/spans'
import { addEvents, addReview, clearEvidence, endAttempt, insertReview, loadAttempt } from '../store/attempts'
import { now, write, type Db } from '../store/database'
import { maskOf, withheldFrom } from '../store/masking'
import { currentTester } from '../store/settings'

export type NewReview = Pick<Review, 'verdict' | 'score' | 'note' | 'ticks'> & {
  readonly isChosen?: boolean | undefined
}

export function assertStated(attempt: Attempt, verdict: Verdict | undefined): void {
  if (mustStateOutcome(attempt, verdict, attempt.draft?.reply)) throw refusal('walking.no-outcome')
}

function suggestionFor(attempt: Attempt, { ticks, score }: NewReview): Verdict | null {
  return suggestVerdict(judgeAttempt(attempt, ticks), score)
}

/** Adds the current tester's review, with the suggestion that the attempt's evidence gives now. */
export function recordReview(db: Db, attemptId: string, review: NewReview): void {
  const attempt = loadAttempt(db, attemptId)
  const tester = currentTester(db)
  const last = ownReview(attempt, tester.testerId)
  // The rubric scores are kept unless the overall score has changed.
  const scoring = last?.score === review.score ? last.scoring : null
  const suggested = suggestionFor(attempt, review)
  const isChosen = Boolean(review.isChosen) || review.verdict !== suggested
  addReview(db, attemptId, { ...review, ...tester, isChosen, scoring, suggested })
}

/** A saved verdict that only followed the suggestion goes on following it. What is being drafted stays a draft. */
function followSuggestion(db: Db, attempt: Attempt): void {
  const last = attempt.reviews.length > 0 && ownReview(attempt, currentTester(db).testerId)
  if (!last) return
  const suggested = suggestionFor(attempt, last)
  if (suggested === last.suggested) return
  const verdict = last.isChosen ? last.verdict : (suggested ?? 'blocked')
  insertReview(db, attempt.id, { ...last, verdict, suggested, id: randomUUID(), createdAt: now() })
}

/** After a restart a reply comes back as it was stored, without the secret that a result may rest on. */
async function testsOfPasted(snapshot: Case, stored: Evidence, reply: string): Promise<Observation[]> {
  const isMasked = reply.includes(MASK)
  if (isMasked && reply === replyOf(stored)) return eventsOf(stored, 'tested')
  const unprovable = snapshot.expectations.filter(({ kind }) => isMasked && /^not_(contains|matches)$/.test(kind))
  const unread = unknown(phrase('attempt.reply-masked'))
  return [
    ...(await replyTestsOf(snapshot))(reply),
    ...unprovable.map(({ kind, value }) => ({ type: 'tested', kind, value, ...unread }) as const),
  ]
}

/** Stores the outcome that the tester reports for a manual or custom agent. They can correct it at any time. */
export async function recordOutcome(
  db: Db,
  run: Pick<Run, 'isImported'> & { readonly folder: string },
  attempt: Attempt,
  outcome: Outcome,
  pasted: string,
): Promise<void> {
  if (!isStatedFor(attempt.agent) || (run.isImported && !lacksOutcome(attempt)))
    throw refusal('walking.outcome-recorded')
  const original = findOriginalCase(db, run.folder, attempt.case) ?? attempt.case
  const reply = withheldFrom(db).texts.get(pasted) ?? pasted
  const observations: Observation[] = [
    { type: 'prompt', text: original.prompt },
    { type: 'stated', outcome },
    ...(reply.trim() ? [{ type: 'reply', text: reply } as const] : []),
    ...(await testsOfPasted(original, attempt.evidence, reply)),
    { type: 'turn-ended', failure: null },
  ]
  const evidence = new MaskedEvidence(maskOf(db), { ...attempt, case: original }, attempt.case).add(
    observations.map((observation) => ({ ...observation, turn: 1, at: 0 })),
  )
  write(db, () => {
    clearEvidence(db, attempt.id)
    addEvents(db, attempt.id, evidence)
    endAttempt(db, attempt.id)
    followSuggestion(db, loadAttempt(db, attempt.id))
  })
}
