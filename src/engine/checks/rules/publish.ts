import { identityOf } from '../../../domain/model/phrase'
import { allOf, phrase } from '../../../messages/phrase'
import { PLACE_NAMES } from '../../../messages/places'
import { faultsByPlace } from '../places'
import type { Fault } from '../places/fault'
import type { Report, Rule } from '../rule'

/** The rules of the places that the skill is to be published in. */
export const publish: Rule = {
  id: 'publish',
  check(skill) {
    const isDeclared = skill.places.length > 0
    const isTold = ({ toldBy }: Fault): boolean =>
      toldBy !== undefined && (skill.settings.rules[toldBy]?.severity ?? 'error') === 'error'
    const found = [...faultsByPlace(skill)].flatMap(([place, faults]) =>
      faults.filter((fault) => (isDeclared ? !isTold(fault) : fault.isCommon)).map((fault) => ({ place, fault })),
    )
    return [...Map.groupBy(found, ({ fault }) => identityOf(fault.message)).values()].flatMap((shared): Report[] => {
      const { file, line, message, remedy, fix, isCaution } = shared[0]?.fault as Fault
      const places = allOf(shared.map(({ place }) => PLACE_NAMES[place]))
      return [
        {
          severity: isDeclared ? (isCaution ? 'warning' : 'error') : 'note',
          ...(file && { file }),
          line,
          message: phrase(isCaution ? 'finding.publish.may-hold' : 'finding.publish.refused', {
            places,
            reason: message,
          }),
          remedy,
          fix,
        },
      ]
    })
  },
}
