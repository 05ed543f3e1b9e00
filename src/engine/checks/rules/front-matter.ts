import { parseSkillText } from '../../skills/front-matter'
import { forgiven, quoted } from '../../skills/traits'
import type { Rule } from '../rule'

export const frontMatter: Rule = {
  id: 'front-matter',
  check(skill) {
    const { fault } = skill.text
    if (!fault || /\.ya?ml$/i.test(skill.mainFile)) return []
    const before = skill.lines[fault.line - 1] ?? ''
    const after = quoted(before)
    const next = parseSkillText(skill.lines.with(Math.min(fault.line, skill.lines.length) - 1, after).join('\n')).fault
    // Only for a colon, and only where the quotes do mend this line.
    const isMended =
      after !== before &&
      !forgiven(skill).fault &&
      (!next || next.line > fault.line + 1 || /^\S/.test(skill.lines[fault.line] ?? ''))
    return [{ severity: 'error', ...fault, fix: isMended ? { kind: 'quote', before, after } : undefined }]
  },
}
