import { useState } from 'react'
import { isForTester } from '../../domain/judge/expectations'
import { judgeAttempt, suggestVerdict, type Judgement } from '../../domain/judge/judgement'
import type { Draft, Verdict } from '../../domain/model/review'
import { filledIn, shownRuling } from '../../domain/model/ruling'
import { testsOf, type Attempt, type RunCase } from '../../domain/model/run'
import { mustStateOutcome, ownReview, reopened } from '../../domain/results/walking'
import { say } from '../../messages/say'
import { dropDraft, useDraft, useTesterId } from '../common/drafts'
import { noteSaving } from '../common/unsaved-reviews'
import { engine } from '../connection'
import { act, useStore } from '../store'

export interface ReviewState {
  readonly draft: Draft
  /** With the draft's ticks. */
  readonly judgement: Judgement | undefined
  readonly suggested: Verdict | null
  /** What saving would record: the tester's choice, or else the suggestion. */
  readonly verdict: Verdict | null
  /** Where that verdict comes from, in a few words. */
  readonly basis: string
  /** What the tester has to give before it can be saved, once it is time to ask. */
  readonly lacks: 'outcome' | 'ticks' | null
  readonly isOfLatest: boolean
  /** It differs from the saved review, which is the one that counts. */
  readonly isChanged: boolean
  /** The last try at saving did not arrive. */
  readonly isUnsaved: boolean
  readonly edit: (change: Partial<Draft>) => void
  readonly save: () => void
}

function contentOf({ verdict, score, note, ticks }: Draft): string {
  return JSON.stringify([verdict, score, note, ticks])
}

function awaitsTicks({ ended, expectations }: Judgement): boolean {
  return ended && expectations.some((each) => isForTester(each) && each.detail.code === 'unticked')
}

function basisOf(draft: Draft, suggested: Verdict | null, judgement: Judgement | undefined): string {
  if (draft.verdict)
    return suggested && suggested !== draft.verdict
      ? say('walk.basis.override', { suggested })
      : say('walk.basis.yours')
  if (!suggested)
    return judgement?.ended && !awaitsTicks(judgement) ? say('walk.basis.undecided') : say('walk.basis.none')
  if (suggested !== judgement?.suggested) return say('walk.basis.score')
  if (draft.ticks.includes(false)) return say('walk.basis.ticks')
  return judgement.basis === 'stated' ? say('walk.basis.report') : say('walk.basis.evidence')
}

export function useReview(entry: RunCase, attempt: Attempt | undefined): ReviewState {
  const [entered, edit] = useDraft(attempt)
  const testerId = useTesterId()
  const saved = attempt && ownReview(attempt, testerId)
  // A model's answers fill in a checklist that the tester has not touched. They become the tester's ticks only on saving.
  const filled = attempt && !saved && entered.ticks.length === 0 ? filledIn([], shownRuling(attempt)) : []
  const draft = filled.length > 0 ? { ...entered, ticks: filled } : entered
  const [tried, setTried] = useState<{ attempt: Attempt; hasFailed: boolean }>()
  const judgement = attempt && judgeAttempt(attempt, draft.ticks)
  const suggested = judgement ? suggestVerdict(judgement, draft.score) : null
  const verdict = draft.verdict ?? suggested
  const isTried = tried?.attempt.id === attempt?.id && tried?.attempt.reviews.length === attempt?.reviews.length
  const needsOutcome = attempt !== undefined && mustStateOutcome(attempt, verdict, draft.reply)
  const hasBegun = isTried || verdict !== null || draft.score !== null
  return {
    ...{ draft, edit, judgement, suggested, verdict },
    lacks: needsOutcome && hasBegun ? 'outcome' : !verdict && judgement && awaitsTicks(judgement) ? 'ticks' : null,
    isOfLatest: attempt === testsOf(entry).at(-1),
    isChanged:
      saved !== undefined &&
      (contentOf(reopened(saved)) !== contentOf(draft) || (verdict !== null && verdict !== saved.verdict)),
    isUnsaved: isTried && tried?.hasFailed === true,
    basis:
      filled.length > 0 && !draft.verdict && suggested && suggested === judgement?.suggested
        ? say('ruling.basis')
        : basisOf(draft, suggested, judgement),
    save() {
      if (!attempt || useStore.getState().busy > 0) return
      if (needsOutcome || !verdict) return setTried({ attempt, hasFailed: false })
      const saving = act(() => engine.saveReview(attempt.id, { ...draft, verdict, isChosen: draft.verdict !== null }))
      void noteSaving(attempt, saving).then((isSaved) =>
        isSaved ? dropDraft(attempt.id) : setTried({ attempt, hasFailed: true }),
      )
    },
  }
}
