import { memo } from '../../../domain/model/memo'
import { PLACE_IDS, type Admission, type PlaceId } from '../../../domain/model/place'
import { PLACE_NAMES } from '../../../messages/places'
import { masked } from '../masked'
import type { Subject } from '../rule'
import { claudeAi, claudeApi } from './anthropic'
import { clawhub } from './clawhub'
import type { Fault } from './fault'
import { marketplace, UNLISTED } from './marketplace'
import { openai } from './openai'

/** docs/publishing.md gives the source of each rule. */
const RULES_OF: Record<PlaceId, (skill: Subject) => Fault[]> = {
  'claude-ai': claudeAi,
  'claude-api': claudeApi,
  openai,
  marketplace,
  clawhub,
}

/** For the declared sites, or for every site if none is declared. */
export const faultsByPlace = memo((skill: Subject): ReadonlyMap<PlaceId, Fault[]> => {
  const places = PLACE_IDS.filter((place) => skill.places.length === 0 || skill.places.includes(place))
  return new Map(places.map((place) => [place, RULES_OF[place](skill)]))
})

export function admissionsOf(skill: Subject): Admission[] {
  const declared = skill.places.length > 0
  return [...faultsByPlace(skill)].map(([place, faults]): Admission => {
    const reasons = faults.flatMap(({ message, isCaution }) => (isCaution ? [] : masked(message)))
    const refusal = !declared && faults.includes(UNLISTED) ? 'unlisted' : 'refused'
    return { place, name: PLACE_NAMES[place], declared, result: reasons.length > 0 ? refusal : 'accepted', reasons }
  })
}
