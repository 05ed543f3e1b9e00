import { NO_DRAFT, type Draft } from '../../domain/model/review'
import { engine } from '../connection'
import { patchAttempt, setStore, showProblem, useStore } from '../store'

/** It outlives a look at another case or screen, and a disk that takes no more. */
export function useUnsavedDraft(attemptId = ''): Partial<Draft> | undefined {
  return useStore((store) => store.unsavedDrafts[attemptId])
}

export function dropDraft(attemptId: string): void {
  setStore(({ unsavedDrafts: { [attemptId]: dropped, ...others } }) => ({ unsavedDrafts: others }))
}

/** Every edit goes to the database at once, so that a killed app loses none of it. */
export function keepDraft(attemptId: string, change: Partial<Draft>): void {
  const { unsavedDrafts } = useStore.getState()
  const unsaved = { ...unsavedDrafts[attemptId], ...change }
  setStore({ unsavedDrafts: { ...unsavedDrafts, [attemptId]: unsaved } })
  patchAttempt(attemptId, (attempt) => ({ ...attempt, draft: { ...NO_DRAFT, ...attempt.draft, ...unsaved } }))
  engine
    .saveDraft(attemptId, unsaved)
    .then(() => useStore.getState().unsavedDrafts[attemptId] === unsaved && dropDraft(attemptId), showProblem)
}
