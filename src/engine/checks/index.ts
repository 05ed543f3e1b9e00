import type { Finding } from '../../domain/skill'
import { clip } from '../../domain/words'
import { SKILL_FILE } from '../skills/discovery'
import type { SkillSource } from '../skills/source'
import { description } from './description'
import { frontMatter } from './front-matter'
import { name } from './name'
import { references } from './references'
import type { Rule } from './rule'

export const RULES: readonly Rule[] = [frontMatter, name, description, references]

const SEVERITIES = ['error', 'warning', 'note']

export function checkSkill(skill: SkillSource): Finding[] {
  return RULES.flatMap((rule) =>
    rule.check(skill).map((report) => {
      const excerpt = clip(skill.lines[report.line - 1] ?? '', 300)
      return { rule: rule.id, file: SKILL_FILE, ...report, excerpt }
    }),
  ).sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || a.line - b.line)
}
