import { focusManager, keepPreviousData, notifyManager, QueryCache, QueryClient, useQuery } from '@tanstack/react-query'
import type { CallName, EngineState } from '../../domain/contract'
import { showProblem, useStore } from '../store'

/** A call's name, and what else its answer depends on. */
type Key = readonly [CallName | 'readFile', ...unknown[]]

// Nothing is kept once no screen shows it: an old "Ready to release" must never flash up.
const answers = new QueryClient({
  queryCache: new QueryCache({ onError: showProblem }),
  defaultOptions: {
    queries: { gcTime: 0, retry: false, networkMode: 'always', structuralSharing: false, refetchOnWindowFocus: false },
  },
})
answers.mount()
// By default a change reaches the screen on a timer, and a quick second key would act on what was there before.
notifyManager.setScheduler(queueMicrotask)
focusManager.setEventListener((onFocus) => {
  const listener = (): void => onFocus()
  addEventListener('focus', listener)
  return () => removeEventListener('focus', listener)
})

const OF_RESULTS: readonly CallName[] = ['readRelease', 'readTriggering', 'listRuns']

/** Asks again for whatever of these is on screen. */
export function refresh(...names: CallName[]): void {
  for (const name of names) {
    // A first answer that is still on its way would otherwise stand.
    void answers.cancelQueries({ queryKey: [name] }).then(() => answers.invalidateQueries({ queryKey: [name] }))
  }
}

/** Shows a change before the engine has it. An answer on its way is dropped, so refresh once the change is saved. */
export function anticipate<Answer>(queryKey: Key, change: (answer: Answer) => Answer): void {
  void answers.cancelQueries({ queryKey })
  answers.setQueriesData<Answer>({ queryKey }, (answer) => answer && change(answer))
}

/** After a review, an import or a deletion. */
export function refreshResults(): void {
  refresh(...OF_RESULTS, 'readAttempt', 'readGallery', 'searchRuns', 'compareRuns')
}

/** A running sampling changes many times a second, so results wait for its end. */
const atRest = (sampling: EngineState['sampling']): unknown => (sampling?.progress ? sampling.id : sampling)

useStore.subscribe(({ engine: now }, { engine: before }) => {
  if (!now || !before || now === before) return
  if (now.skill && now.skill !== before.skill)
    refresh('readSource', 'previewDescription', 'listAddresses', 'listScriptCases')
  if (now.walk !== before.walk) refresh('listDeliverables')
  if (now.sampling?.samples.length !== before.sampling?.samples.length) refresh('readGallery')
  if (before.asking?.topic === 'scores' && now.asking !== before.asking) refresh('readGallery')
  // A model may have answered an attempt that is on screen.
  if (now.skill && now.judgings !== before.judgings) refresh('readAttempt', ...OF_RESULTS)
  const partsOf = ({ skill, scripts, sampling, trial, routing, improvement }: EngineState): unknown[] => [
    Boolean(routing?.progress),
    improvement?.stage,
    skill,
    scripts.state,
    atRest(sampling),
    atRest(trial),
  ]
  if (now.skill && partsOf(now).some((part, index) => part !== partsOf(before)[index])) refresh(...OF_RESULTS)
})

/** The answer to a call. The last answer stands until the next arrives. */
export function useAnswer<Answer>(queryKey: Key, ask: () => Promise<Answer>): Answer | undefined {
  // A tester who comes back from a terminal may have used `skillwalk run` there.
  const refetchOnWindowFocus = OF_RESULTS.some((name) => name === queryKey[0])
  return useQuery({ queryKey, queryFn: ask, placeholderData: keepPreviousData, refetchOnWindowFocus }, answers).data
}
