import type { Problem } from '../../../domain/model/problem'
import { phrase, problem } from '../../../messages/phrase'
import { PROFILES } from '../../agents/profiles'
import { isInnerSkill, SKILL_FILE } from '../../skills/discovery'
import { parseSkillText, textField } from '../../skills/front-matter'
import { named } from '../agents'
import type { Report, Rule } from '../rule'

const LISTING = named(PROFILES.filter(({ listsInnerSkills }) => listsInnerSkills))

export const innerSkill: Rule = {
  id: 'inner-skill',
  check: ({ name, files, belonging, texts }) =>
    files
      // No agent looks in a hidden folder.
      .filter(({ path }) => path.endsWith(`/${SKILL_FILE}`) && !/(^|\/)\./.test(path))
      .flatMap(({ path: file }): Report[] => {
        const text = parseSkillText(texts.get(file)?.text.replace(/\r\n?/g, '\n') ?? '')
        const warning = (found: Problem): Report[] => [{ severity: 'warning', file, line: 1, ...found }]
        const listed = phrase('finding.inner-skill.listed', { ...LISTING, file, isSure: !text.fault })
        // An attempt never gets a test's fixture, but whoever copies the folder does.
        if (belonging.leftOut.has(file))
          return text.fault ? [] : warning({ message: listed, remedy: phrase('finding.inner-skill.rename-fixture') })
        if (textField(text, 'name')?.trim() === name)
          return warning(problem('finding.inner-skill.same-name', { listed }))
        if (!isInnerSkill(file))
          return warning({ message: listed, remedy: phrase('finding.inner-skill.rename-template') })
        const { fault } = text
        if (fault)
          return [
            {
              ...fault,
              severity: 'warning',
              file,
              message: phrase('finding.inner-skill.broken', { file, fault: fault.message }),
            },
          ]
        return warning(problem('finding.inner-skill.some-agents', { listed }))
      }),
}
