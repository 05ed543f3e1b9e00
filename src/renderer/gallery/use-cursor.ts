import { useLayoutEffect, useRef } from 'react'
import { rubricKey, SCORE_LABELS, type Rubric } from '../../domain/model/rubric'
import { originKey, type Exhibit } from '../../domain/results/gallery'
import { useShortcuts } from '../common/use-shortcuts'
import { score } from './scoring'
import { setGallery, useGallery } from './state'

interface Cursor {
  readonly current: Exhibit | undefined
  /** One past the last once that has been scored: the sample is still on screen, but takes no more digits. */
  readonly criterion: number
  /** The sample that takes them then. */
  readonly following: Exhibit | undefined
  readonly onScore: (criterion: number, value: number) => void
}

/** Where the next digit goes among the samples on screen, and the keys that score and move. */
export function useCursor(shown: readonly Exhibit[], rubric: Rubric): Cursor {
  const state = useGallery()
  const chosen = shown.find(({ id }) => id === state.exhibitId)
  const unscored = shown.find(({ scoring }) => !scoring)
  const next = chosen ? undefined : unscored
  const current = chosen ?? next ?? shown.find(({ id }) => id === state.scoredId) ?? shown[0]
  // Samples end out of order, and one that arrives must not take the digit that is meant for the one on screen.
  useLayoutEffect(() => {
    if (next) setGallery({ caseId: next.caseId, exhibitId: next.id, criterion: 0 })
  }, [next])
  // Scores on a reworded rubric begin at its first criterion.
  const wording = rubricKey(rubric)
  const lastWording = useRef(wording)
  useLayoutEffect(() => {
    if (lastWording.current !== wording) setGallery({ criterion: 0 })
    lastWording.current = wording
  }, [wording])
  const at = current ? shown.indexOf(current) : 0
  const criterion = Math.min(state.criterion, rubric.length)
  const following = shown[at + 1] ?? unscored

  function give(exhibit: Exhibit | undefined, index: number, value: number): void {
    if (!exhibit) return
    score(exhibit, rubric, index, value)
    // A model's scores appear with the tester's last, and stay on screen until the next key.
    const movesOn = index === rubric.length - 1 && !exhibit.judgedOn.includes(wording)
    const to = movesOn ? shown[shown.indexOf(exhibit) + 1] : exhibit
    setGallery({
      ...{ caseId: exhibit.caseId, origin: originKey(exhibit), scoredId: exhibit.id },
      exhibitId: to?.id ?? null,
      criterion: movesOn && to ? 0 : index + 1,
    })
  }
  const onDigit = (value: number): void =>
    criterion < rubric.length ? give(current, criterion, value) : give(following, 0, value)
  const goTo =
    (exhibit: Exhibit | undefined, index = 0) =>
    () =>
      exhibit && index >= 0 && index < rubric.length && setGallery({ exhibitId: exhibit.id, criterion: index })
  useShortcuts({
    ...Object.fromEntries(SCORE_LABELS.map((_, index) => [index + 1, () => onDigit(index + 1)])),
    ...{ arrowleft: goTo(shown[at - 1]), arrowright: goTo(shown[at + 1]) },
    ...{ arrowup: goTo(current, criterion - 1), arrowdown: goTo(current, criterion + 1) },
  })
  return { current, criterion, following, onScore: (index, value) => give(current, index, value) }
}
