import { OVERALL, rubricKey, type Rubric } from '../domain/model/rubric'
import { say } from './say'

/** What each score from 1 to 5 is called. */
export function scoreNames(): string[] {
  return ([1, 2, 3, 4, 5] as const).map((score) => say(`default-rubric.${score}`))
}

/** For display only. The default rubric is stored in English, so that scores stay comparable across languages. */
export function shownRubric(rubric: Rubric): Rubric {
  const isDefault = rubricKey(rubric) === rubricKey(OVERALL)
  return isDefault ? [{ name: say('default-rubric.name'), about: '', anchors: scoreNames() }] : rubric
}
