import { isInnerSkill, SKILL_FILE } from '../../skills/discovery'
import { parseSkillText, textField } from '../../skills/front-matter'
import type { Report, Rule } from '../rule'
import { words } from '../../../messages/say'

export const innerSkill: Rule = {
  id: 'inner-skill',
  check: ({ name, files, belonging, texts }) =>
    files
      // No agent looks in a hidden folder.
      .filter(({ path }) => path.endsWith(`/${SKILL_FILE}`) && !/(^|\/)\./.test(path))
      .flatMap(({ path: file }): Report[] => {
        const text = parseSkillText(texts.get(file)?.text.replace(/\r\n?/g, '\n') ?? '')
        const warning = (message: string, remedy: string): Report[] => [
          { severity: 'warning', file, line: 1, message, remedy },
        ]
        const listed = `${file} lies inside this skill, and Codex and OpenCode ${text.fault ? 'may ' : ''}list it as one of its own.`
        // An attempt never gets a test's fixture, but whoever copies the folder does.
        if (belonging.leftOut.has(file))
          return text.fault ? [] : warning(listed, 'Give it another name, or leave its folder out of the release.')
        if (textField(text, 'name')?.trim() === name)
          return warning(
            `${listed} It has this skill’s name, so the model may read it instead.`,
            'Delete or rename it.',
          )
        if (!isInnerSkill(file)) return warning(listed, 'If it is a template, name it SKILL.template.md.')
        const { fault } = text
        if (fault)
          return [
            { ...fault, severity: 'warning', file, message: `The skill in ${file} is broken. ${words(fault.message)}` },
          ]
        return warning(
          `${listed} Claude Code and Gemini CLI do not.`,
          'If it is a skill, move it beside this one. If it is a page of this one, give it another name.',
        )
      }),
}
