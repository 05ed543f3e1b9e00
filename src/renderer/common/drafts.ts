import { NO_DRAFT, type Draft } from '../../domain/run'
import { engine } from '../connection'
import { patchAttempt, setStore, showProblem, useStore } from '../store'

/** Every edit goes to the database at once, so that a killed app loses none of it. */
export function keepDraft(attemptId: string, change: Partial<Draft>): void {
  patchAttempt(attemptId, (attempt) => ({ ...attempt, draft: { ...NO_DRAFT, ...attempt.draft, ...change } }))
  const ticket = useStore.getState().unsavedDrafts + 1
  setStore({ unsavedDrafts: ticket })
  const settle = (): void => setStore(({ unsavedDrafts }) => (unsavedDrafts === ticket ? { unsavedDrafts: 0 } : {}))
  engine.saveDraft(attemptId, change).then(settle, showProblem)
}
