import { useEffect } from 'react'
import { create } from 'zustand'
import type { Exhibit, Gallery } from '../../domain/results/gallery'
import { engine } from '../connection'
import { showProblem, useStore } from '../store'

interface State {
  readonly gallery: Gallery | null
  /** Each is null until the tester chooses. */
  readonly caseId: string | null
  readonly origin: string | null
  readonly exhibitId: string | null
  readonly path: string | null
  /** The sample that was scored last. It stays on screen until there is another to score. */
  readonly scoredId: string | null
  readonly criterion: number
  readonly isOneAtATime: boolean
  /** How many samples the model judge has left. */
  readonly judging: number
}

const EMPTY: State = {
  gallery: null,
  caseId: null,
  origin: null,
  exhibitId: null,
  path: null,
  scoredId: null,
  criterion: 0,
  isOneAtATime: false,
  judging: 0,
}

export const useGallery = create<State>(() => EMPTY)
export const setGallery = useGallery.setState

useStore.subscribe(({ engine }, before) => {
  if (engine?.skill?.folder !== before.engine?.skill?.folder) setGallery(EMPTY)
})

/** Counts local changes, so that an answer which was asked for before one cannot undo it. */
let changes = 0

export function putExhibit(exhibit: Exhibit): number {
  setGallery(({ gallery }) => ({
    gallery: gallery && {
      ...gallery,
      exhibits: gallery.exhibits.map((each) => (each.id === exhibit.id ? exhibit : each)),
    },
  }))
  return ++changes
}

export const isLatestChange = (change: number): boolean => change === changes

export async function refreshGallery(): Promise<void> {
  const [before, folder] = [changes, useStore.getState().engine?.skill?.folder]
  const gallery = await engine.readGallery()
  if (folder !== useStore.getState().engine?.skill?.folder) return
  return before === changes ? setGallery({ gallery }) : refreshGallery()
}

/** Reads it on opening, and again as each sample arrives. */
export function useFreshGallery(): void {
  const made = useStore(({ engine: state }) => `${state?.sampling?.id} ${state?.sampling?.samples.length}`)
  useEffect(() => void refreshGallery().catch(showProblem), [made])
}
