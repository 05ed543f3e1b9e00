import { useState } from 'react'
import { shuffled, type Pair } from '../../domain/results/blind'
import type { Gallery, Preference } from '../../domain/results/gallery'
import { anticipate, refresh } from '../common/use-answer'
import { engine } from '../connection'
import { act, useStore } from '../store'

/** Left, right, or neither. */
export type Side = 0 | 1 | null

interface State {
  readonly pairs: readonly Pair[]
  readonly decided: number
  readonly isStopped: boolean
}

interface Round extends State {
  /** The one to decide. There is none before the start, after the last, and once stopped. */
  readonly pair: Pair | undefined
  readonly start: (open: readonly Pair[]) => void
  readonly choose: (winner: Side) => void
  readonly undo: (() => void) | null
  readonly stop: () => void
}

/** One sitting of blind choices. Each is saved before the next pair shows. */
export function useRound(): Round {
  const [state, setState] = useState<State>({ pairs: [], decided: 0, isStopped: false })
  const { pairs, decided, isStopped } = state
  const [pair, last] = [isStopped ? undefined : pairs[decided], pairs[decided - 1]]

  /** With no choice, the pair is open again. */
  async function decide([left, right]: Pair, choice: Preference | null): Promise<void> {
    if (useStore.getState().busy > 0) return
    if (!(await act(() => (choice ? engine.prefer(choice) : engine.withdrawPreference(left.id, right.id))))) return
    anticipate<Gallery>(['readGallery'], (gallery) => ({
      ...gallery,
      preferences: [
        ...gallery.preferences.filter((each) => each.left !== left.id || each.right !== right.id),
        ...(choice ? [choice] : []),
      ],
    }))
    setState((now) => (choice ? { ...now, decided: decided + 1 } : { pairs, decided: decided - 1, isStopped: false }))
    if (choice && decided + 1 === pairs.length) refresh('readGallery')
  }

  return {
    ...{ ...state, pair },
    start: (open) => setState({ pairs: shuffled(open, Math.random), decided: 0, isStopped: false }),
    choose: (side) =>
      void (
        pair && decide(pair, { left: pair[0].id, right: pair[1].id, winner: side === null ? null : pair[side].id })
      ),
    undo: last ? () => void decide(last, null) : null,
    stop: () => (refresh('readGallery'), setState({ ...state, isStopped: true })),
  }
}
