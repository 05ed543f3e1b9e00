import { useCallback, useEffect, useReducer } from 'react'
import type { Release } from '../../domain/gate/release'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { useStore } from '../store'

/** Read again after whatever can change it, but not for each step of a running test or sampling. */
export function useRelease(): Release | undefined {
  const skill = useStore((store) => store.engine?.skill)
  const scripts = useStore((store) => store.engine?.scripts.state)
  const sampling = useStore(({ engine: state }) => (state?.sampling?.progress ? state.sampling.id : state?.sampling))
  const historyEdits = useStore((store) => store.historyEdits)
  // A tester who comes back from a terminal may have used `skillwalk run` there.
  const [returns, onReturn] = useReducer((count: number) => count + 1, 0)
  useEffect(() => {
    addEventListener('focus', onReturn)
    return () => removeEventListener('focus', onReturn)
  }, [])
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the engine reads these itself
  return useAnswer(useCallback(() => engine.readRelease(), [skill, scripts, sampling, historyEdits, returns]))
}
