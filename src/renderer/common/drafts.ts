// Drafts of reviews. An edit is kept here until the engine next sends a walkthrough that includes it.
import { create } from 'zustand'
import { isStatedFor } from '../../domain/model/agent'
import { replyOf } from '../../domain/model/evidence'
import { NO_DRAFT, type Draft } from '../../domain/model/review'
import { testsOf, type Attempt } from '../../domain/model/run'
import { draftOf } from '../../domain/results/walking'
import { engine } from '../connection'
import { showProblem, useStore } from '../store'

/** By attempt id. A draft survives a visit to another case or screen, and a full disk. */
const useUnsaved = create<Readonly<Record<string, Draft>>>(() => ({}))

/** In the database, but not yet in the window's run. Updating the run on each keystroke would redraw every case. */
const useSaved = create<Readonly<Record<string, Draft>>>(() => ({}))

export const useAreDraftsSaved = (): boolean => useUnsaved(() => !hasUnsavedDrafts())

export const useTesterId = (): string | null => useStore((store) => store.engine?.home.testerId ?? null)

export function dropDraft(attemptId: string): void {
  useUnsaved.setState(({ [attemptId]: dropped, ...others }) => others, true)
}

/** Every edit goes to the database at once, so that a killed app loses none of it. */
function keepDraft(attemptId: string, { begun, ...draft }: Draft): Promise<void> {
  useUnsaved.setState({ [attemptId]: draft })
  return engine.saveDraft(attemptId, draft).then(() => {
    if (useUnsaved.getState()[attemptId] !== draft) return
    useSaved.setState({ [attemptId]: draft })
    dropDraft(attemptId)
  }, showProblem)
}

export const hasUnsavedDrafts = (): boolean => Object.keys(useUnsaved.getState()).length > 0

export const saveDraftsAgain = (): Promise<unknown> =>
  Promise.all(Object.entries(useUnsaved.getState()).map(([id, draft]) => keepDraft(id, draft)))

function storedIn(attempt: Attempt, testerId: string | null): Draft {
  const draft = draftOf(attempt, testerId)
  if (!isStatedFor(attempt.agent)) return draft
  return { ...draft, reply: attempt.draft?.reply ?? replyOf(attempt.evidence) }
}

export function useDraft(attempt: Attempt | undefined): [draft: Draft, edit: (change: Partial<Draft>) => void] {
  const testerId = useTesterId()
  const unsaved = useUnsaved((all) => attempt && all[attempt.id])
  const saved = useSaved((all) => attempt && all[attempt.id])
  const draft = unsaved ?? saved ?? (attempt ? storedIn(attempt, testerId) : NO_DRAFT)
  return [draft, (change) => attempt && void keepDraft(attempt.id, { ...draft, ...change })]
}

// Only a run that comes from the engine has another plan. Evidence is added to the one that is here.
useStore.subscribe(({ engine: now }, { engine: before }) => {
  if (now?.walk?.run.plan !== before?.walk?.run.plan) useSaved.setState({}, true)
})

// The engine takes a note along to a rerun, but may be a keystroke behind.
useStore.subscribe(({ engine: now }, { engine: before }) => {
  const unsaved = useUnsaved.getState()
  const run = now?.walk?.run
  if (!run || run.id !== before?.walk?.run.id) return
  const [was, is] = [before.walk.run, run].map(({ cases, currentCaseId }) =>
    testsOf(cases.find((entry) => entry.case.id === currentCaseId) ?? { attempts: [] }),
  )
  const [earlier, rerun] = [was?.at(-1), is?.at(-1)]
  const note = earlier && earlier.id === is?.at(-2)?.id ? unsaved[earlier.id]?.note : undefined
  if (rerun && note !== undefined) void keepDraft(rerun.id, { ...NO_DRAFT, note })
})
