import type { Rubric } from '../../domain/model/rubric'
import { onRubric, withScoring, type Exhibit, type Gallery } from '../../domain/results/gallery'
import { anticipate, refreshResults } from '../common/use-answer'
import { engine } from '../connection'
import { showProblem } from '../store'

/** The tester's scores on this rubric, complete or partial. */
export function scoresOn({ scoring, begun }: Exhibit, rubric: Rubric): readonly (number | null)[] {
  return onRubric([scoring ?? [], begun ?? []].flat(), rubric)?.scores ?? rubric.map(() => null)
}

let saving = 0

/** Shows at once. If it cannot be saved, the tester is told and the screen goes back to what is stored. */
export function score(exhibit: Exhibit, rubric: Rubric, criterion: number, value: number): void {
  const given = scoresOn(exhibit, rubric).with(criterion, value)
  const scores = given.filter((each) => each !== null)
  const scored =
    scores.length === rubric.length
      ? withScoring(exhibit, { rubric, scores })
      : { ...exhibit, begun: { rubric, scores: given } }
  anticipate<Gallery>(['readGallery'], (gallery) => ({
    ...gallery,
    exhibits: gallery.exhibits.map((each) => (each.id === exhibit.id ? scored : each)),
  }))
  saving += 1
  void engine
    .scoreExhibit(exhibit.id, rubric, given)
    .catch(showProblem)
    // Refresh once, after a burst of keys.
    .finally(() => --saving === 0 && refreshResults())
}
