import { create } from 'zustand'
import type { Extent } from '../../domain/contract/calls'
import { useStore } from '../store'

interface State {
  /** What is on screen, for Export. */
  readonly extent: Extent | null
  /** Each is null until the tester chooses. */
  readonly caseId: string | null
  readonly origin: string | null
  readonly exhibitId: string | null
  readonly path: string | null
  /** The sample that was scored last. It stays on screen until there is another to score. */
  readonly scoredId: string | null
  readonly criterion: number
  readonly isOneAtATime: boolean
}

const EMPTY: State = {
  extent: null,
  caseId: null,
  origin: null,
  exhibitId: null,
  path: null,
  scoredId: null,
  criterion: 0,
  isOneAtATime: false,
}

export const useGallery = create<State>(() => EMPTY)
export const setGallery = useGallery.setState

useStore.subscribe(({ engine }, before) => {
  if (engine?.skill?.folder !== before.engine?.skill?.folder) setGallery(EMPTY)
})
