import { phrase, problem } from '../../../messages/phrase'
import { ofFile } from '../fixes/edits'
import type { Rule } from '../rule'

export const bom: Rule = {
  id: 'bom',
  check(skill) {
    if (!skill.hasBom) return []
    const [first = ''] = skill.lines

    const fix = ofFile('drop-bom', phrase('fix.drop-bom'), `‹BOM›${first}`, first)
    return [{ severity: 'warning', line: 1, ...problem('finding.bom'), fix }]
  },
}
