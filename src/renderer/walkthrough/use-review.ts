import { useState } from 'react'
import { judgeAttempt, suggestVerdict, type Judgement } from '../../domain/judge/judgement'
import { NO_DRAFT, type Draft, type Verdict } from '../../domain/model/review'
import { testsOf, type Attempt, type RunCase } from '../../domain/model/run'
import { draftOf } from '../../domain/results/walking'
import { dropDraft, keepDraft, useUnsavedDraft } from '../common/drafts'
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

function basisOf(draft: Draft, suggested: Verdict | null, judgement: Judgement | undefined): string {
  if (draft.verdict)
    return suggested && suggested !== draft.verdict ? `yours; ${suggested} was suggested` : 'your verdict'
  if (!suggested) return judgement?.ended ? 'yours to decide' : 'no suggestion yet'
  if (suggested !== judgement?.suggested) return 'suggested by your score'
  if (draft.ticks.includes(false)) return 'suggested by your ticks'
  return judgement.basis === 'stated' ? 'suggested by your word' : 'suggested by the evidence'
}

export function useReview(entry: RunCase, attempt: Attempt | undefined): ReviewState {
  const isOfLatest = attempt === testsOf(entry).at(-1)
  // The engine's copy may be a keystroke behind, and so may the note that it carries over to a rerun.
  const [typed, setTyped] = useState<{ attemptId: string; wasLatest: boolean; draft: Draft }>()
  const stored = { ...(attempt ? draftOf(attempt) : NO_DRAFT), ...useUnsavedDraft(attempt?.id) }
  const [failed, setFailed] = useState<Attempt>()
  const isRerun = isOfLatest && typed?.wasLatest && attempt?.draft && attempt.reviews.length === 0
  const draft =
    typed && typed.attemptId === attempt?.id ? typed.draft : isRerun ? { ...stored, note: typed.draft.note } : stored
  const judgement = attempt && judgeAttempt(attempt, draft.ticks)
  const suggested = judgement ? suggestVerdict(judgement, draft.score) : null
  const verdict = draft.verdict ?? suggested
  const saved = attempt?.reviews.at(-1)
  return {
    ...{ draft, judgement, suggested, verdict, isOfLatest },
    isChanged: saved !== undefined && contentOf(saved) !== contentOf({ ...draft, verdict }),
    isUnsaved: failed !== undefined && failed.id === attempt?.id && failed.reviews.length === attempt.reviews.length,
    basis: basisOf(draft, suggested, judgement),
    edit(change) {
      if (!attempt) return
      const { verdict, score, note, ticks } = { ...draft, ...change }
      setTyped({ attemptId: attempt.id, wasLatest: isOfLatest, draft: { verdict, score, note, ticks } })
      keepDraft(attempt.id, { verdict, score, note, ticks })
    },
    save() {
      if (!attempt || !verdict || useStore.getState().busy > 0) return
      void act(() => engine.saveReview(attempt.id, { ...draft, verdict })).then((isSaved) =>
        isSaved ? dropDraft(attempt.id) : setFailed(attempt),
      )
    },
  }
}
