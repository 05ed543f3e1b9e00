import { SKILL_FILE } from '../../skills/discovery'
import { ofFile } from '../fixes/edits'
import type { Rule } from '../rule'

export const fileName: Rule = {
  id: 'file-name',
  check({ mainFile }) {
    if (mainFile === SKILL_FILE) return []
    const isYaml = /\.ya?ml/i.test(mainFile)
    const remedy = isYaml
      ? 'Move its fields into a SKILL.md, between two `---` lines, with the instructions below.'
      : 'Rename it to SKILL.md, in those capitals.'
    return [
      {
        severity: 'error',
        line: 1,
        message: `The skill has ${mainFile} but no SKILL.md, so agents pass it by.`,
        remedy,
        fix: isYaml ? undefined : ofFile('rename', 'Rename the file', mainFile, SKILL_FILE),
      },
    ]
  },
}
