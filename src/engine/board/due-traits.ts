import type { ReleaseView } from '../../domain/contract'
import { walkDue } from '../../domain/gate/readiness'
import type { Release } from '../../domain/gate/release'
import type { SamplesDue } from '../../domain/gate/samples-due'
import type { Case } from '../../domain/model/case'
import type { RowRelease } from '../../domain/model/library'
import { traitsOf, type DueTraits, type Noticed, type Place } from '../../domain/model/run-notices'
import type { TargetChoice } from '../../domain/model/target'

const placeFor = ({ agent: { agent }, setup: { kind, allowsCommands } }: TargetChoice): Place => ({
  agent,
  setup: { kind, allowsCommands },
})

/** What the board's dialogs need for their notices, with the targets that `LibraryWalk` and `LibrarySampling` take. */
export function dueTraitsOf(
  skill: Noticed,
  { gate, declared }: Release,
  toSample: readonly SamplesDue[],
  readChoices: () => ReleaseView['choices'],
): Pick<RowRelease, 'traits'> {
  function due(cases: readonly Case[], places: readonly Place[]): DueTraits[] {
    const traits = traitsOf({ ...skill, cases })
    return cases.length > 0 && Object.keys(traits).length > 0 ? [{ traits, places }] : []
  }
  if (due(skill.cases, []).length === 0) return {}
  const choices = readChoices()
  const { caseIds, target: bound } = walkDue(gate)
  const boundChoice = bound && choices[bound.key]
  const walked = boundChoice ? [boundChoice] : declared.filter(({ problem }) => !problem)
  const walk = due(
    skill.cases.filter(({ id }) => caseIds.includes(id)),
    walked.map(placeFor),
  )
  const sample = toSample.flatMap(({ cases, target, agent }) => {
    if (!target) return due(cases, agent ? [{ agent }] : [])
    const choice = choices[target.key]
    return choice ? due(cases, [placeFor(choice)]) : []
  })
  return { traits: { walk, sample } }
}
