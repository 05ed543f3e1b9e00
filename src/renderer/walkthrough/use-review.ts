import { useState } from 'react'
import { suggestVerdict, type Judgement } from '../../domain/judgement'
import type { Attempt, Draft, RunCase, Verdict } from '../../domain/run'
import { engine } from '../connection'
import { act, patchCases, setStore, showProblem, useStore } from '../store'

export interface ReviewState {
  readonly draft: Draft
  readonly suggested: Verdict | null
  /** What saving would record: the tester's choice, or else the suggestion. */
  readonly verdict: Verdict | null
  /** Where that verdict comes from, in a few words. */
  readonly basis: string
  readonly isOfLatest: boolean
  readonly edit: (change: Partial<Draft>) => void
  readonly save: () => void
}

function firstDraft(attempt: Attempt | undefined): Draft {
  const saved = attempt?.reviews.at(-1)
  if (!saved) return { verdict: null, score: null, note: '' }
  // A verdict that only accepted the suggestion goes on following it, so that a lower score can still fail the case.
  return { verdict: saved.verdict === saved.suggested ? null : saved.verdict, score: saved.score, note: saved.note }
}

function basisOf(draft: Draft, suggested: Verdict | null, judgement: Judgement | undefined): string {
  if (draft.verdict)
    return suggested && suggested !== draft.verdict ? `yours; ${suggested} was suggested` : 'your verdict'
  if (!suggested) return judgement?.ended ? 'yours to decide' : 'no suggestion yet'
  if (suggested !== judgement?.suggested) return 'suggested by your score'
  return judgement.basis === 'stated' ? 'suggested by your word' : 'suggested by the evidence'
}

/** Every edit goes to the store at once, so that a killed app loses none of it. */
function keepDraft(caseId: string, draft: Draft): void {
  patchCases((entry) => (entry.case.id === caseId ? { ...entry, draft } : entry))
  const ticket = useStore.getState().unsavedDrafts + 1
  setStore({ unsavedDrafts: ticket })
  const settle = (): void => setStore(({ unsavedDrafts }) => (unsavedDrafts === ticket ? { unsavedDrafts: 0 } : {}))
  engine.saveDraft(caseId, draft).then(settle, showProblem)
}

export function useReview(entry: RunCase, attempt: Attempt | undefined, judgement: Judgement | undefined): ReviewState {
  const isOfLatest = attempt === entry.attempts.at(-1)
  const [draft, setDraft] = useState((isOfLatest && entry.draft) || firstDraft(attempt))
  const suggested = judgement ? suggestVerdict(judgement, draft.score) : null
  const verdict = draft.verdict ?? suggested
  return {
    ...{ draft, suggested, verdict, isOfLatest },
    basis: basisOf(draft, suggested, judgement),
    edit(change) {
      setDraft({ ...draft, ...change })
      if (isOfLatest) keepDraft(entry.case.id, { ...draft, ...change })
    },
    save() {
      if (!attempt || !verdict || useStore.getState().busy > 0) return
      void act(() => engine.saveReview(attempt.id, { ...draft, verdict }))
    },
  }
}
