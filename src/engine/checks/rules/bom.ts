import { ofFile } from '../fixes/edits'
import type { Rule } from '../rule'

export const bom: Rule = {
  id: 'bom',
  check(skill) {
    if (!skill.hasBom) return []
    const [first = ''] = skill.lines
    const message = 'The file starts with a byte-order mark, so Codex finds no front matter and drops the skill.'
    const fix = ofFile('drop-bom', 'Drop the BOM', `‹BOM›${first}`, first)
    return [{ severity: 'warning', line: 1, message, remedy: 'Save it as UTF-8 without a BOM.', fix }]
  },
}
