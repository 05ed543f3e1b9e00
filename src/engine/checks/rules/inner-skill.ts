import { isInnerSkill, SKILL_FILE } from '../../skills/discovery'
import { parseSkillText } from '../../skills/front-matter'
import type { Report, Rule } from '../rule'

export const innerSkill: Rule = {
  id: 'inner-skill',
  check: ({ belonging, texts }) =>
    belonging.files
      .filter(({ path }) => path.endsWith(`/${SKILL_FILE}`))
      .map(({ path: file }): Report => {
        const listed = `${file} lies inside this skill, and Codex and OpenCode may list it as one of its own.`
        if (!isInnerSkill(file))
          return {
            severity: 'warning',
            file,
            line: 1,
            message: listed,
            remedy: 'If it is a template, name it SKILL.template.md.',
          }
        const { fault } = parseSkillText(texts.get(file)?.text.replace(/\r\n?/g, '\n') ?? '')
        return fault
          ? { ...fault, severity: 'warning', file, message: `The skill in ${file} is broken. ${fault.message}` }
          : {
              severity: 'note',
              file,
              line: 1,
              message: listed,
              remedy: 'It is checked by itself too. Test it from its own folder.',
            }
      }),
}
