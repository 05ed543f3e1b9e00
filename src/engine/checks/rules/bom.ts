import type { Rule } from '../rule'

export const bom: Rule = {
  id: 'bom',
  check({ hasBom, lines: [first = ''] }) {
    if (!hasBom) return []
    const message = 'The file starts with a byte-order mark, so Codex finds no front matter and drops the skill.'
    const fix = { kind: 'drop-bom', before: `‹BOM›${first}`, after: first } as const
    return [{ severity: 'warning', line: 1, message, remedy: 'Save it as UTF-8 without a BOM.', fix }]
  },
}
