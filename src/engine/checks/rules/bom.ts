import { PROFILES } from '../../agents/profiles'
import { ofFile } from '../fixes/edits'
import type { Rule } from '../rule'

export const bom: Rule = {
  id: 'bom',
  check({ hasBom, lines: [first = ''] }) {
    if (!hasBom) return []
    const fix = ofFile('drop-bom', 'Drop the BOM', `‹BOM›${first}`, first)
    return PROFILES.filter(({ drops }) => drops.includes('bom')).map(({ name }) => {
      const message = `The file starts with a byte-order mark, so ${name} finds no front matter and drops the skill.`
      return { severity: 'warning', line: 1, message, remedy: 'Save it as UTF-8 without a BOM.', fix }
    })
  },
}
