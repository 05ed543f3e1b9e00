import { codeOf } from '../../../messages/json'
import { phrase, problem } from '../../../messages/phrase'
import { WHY } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { hasTarget, named } from '../agents'
import { ofFile } from '../fixes/edits'
import type { Rule } from '../rule'

export const bom: Rule = {
  id: 'bom',
  check(skill) {
    if (!skill.hasBom) return []
    const [first = ''] = skill.lines

    const fix = ofFile('drop-bom', phrase('fix.drop-bom'), `‹BOM›${first}`, first)
    // Not from the table, where a misnamed file hides this reason: a fix is known again by its finding's words.
    const agents = PROFILES.filter((profile) => codeOf(profile.load(skill, skill.name).reason) === WHY.bom.phrase).map(
      ({ id, name }) => ({ agent: id, name }),
    )
    const severity = hasTarget(skill, agents) ? 'error' : 'warning'
    return [{ severity, line: 1, ...problem('finding.bom', named(agents)), fix }]
  },
}
