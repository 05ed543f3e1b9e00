import type { CliAgentId } from '../../domain/model/agent'
import type { AgentChoice } from '../../domain/model/plan'
import type { Rubric } from '../../domain/model/rubric'
import { onRubric, type Exhibit } from '../../domain/results/gallery'
import { engine } from '../connection'
import { showProblem } from '../store'
import { isLatestChange, putExhibit, refreshGallery, setGallery } from './state'

export function scoresOn({ scorings, begun }: Exhibit, rubric: Rubric): readonly (number | null)[] {
  return (onRubric(scorings, rubric) ?? onRubric(begun ? [begun] : [], rubric))?.scores ?? rubric.map(() => null)
}

/** Shows at once. If it cannot be saved, the tester is told and the screen goes back to what is stored. */
export function score(exhibit: Exhibit, rubric: Rubric, criterion: number, value: number): void {
  const given = scoresOn(exhibit, rubric).with(criterion, value)
  const scores = given.filter((each) => each !== null)
  const others = exhibit.scorings.filter((each) => each !== onRubric(exhibit.scorings, rubric))
  const change = putExhibit(
    scores.length === rubric.length
      ? { ...exhibit, scorings: [...others, { rubric, scores }] }
      : { ...exhibit, begun: { rubric, scores: given } },
  )
  engine.scoreExhibit(exhibit.id, rubric, given).then(
    (saved) => {
      if (saved && isLatestChange(change)) putExhibit(saved)
      else if (saved?.modelScorings.length) refreshGallery().catch(showProblem)
    },
    (error: unknown) => (showProblem(error), refreshGallery()),
  )
}

/** One at a time. It stops at the first failure of the agent, and when it is cancelled. */
export async function judgeAll(
  exhibits: readonly Exhibit[],
  rubric: Rubric,
  choice: AgentChoice & { readonly agent: CliAgentId },
): Promise<void> {
  try {
    for (const [index, { id }] of exhibits.entries()) {
      setGallery({ judging: exhibits.length - index })
      if (!(await engine.judgeExhibit(id, rubric, choice))) break
      await refreshGallery()
    }
  } catch (error) {
    showProblem(error)
  }
  setGallery({ judging: 0 })
}
