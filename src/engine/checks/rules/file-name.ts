import { phrase, problem } from '../../../messages/phrase'
import { SKILL_FILE } from '../../skills/discovery'
import { ofFile } from '../fixes/edits'
import type { Rule } from '../rule'

export const fileName: Rule = {
  id: 'file-name',
  check({ mainFile }) {
    if (mainFile === SKILL_FILE) return []
    const isYaml = /\.ya?ml/i.test(mainFile)

    return [
      {
        severity: 'error',
        line: 1,
        ...problem('finding.file-name', { file: mainFile, isYaml }),
        fix: isYaml ? undefined : ofFile('rename', phrase('fix.rename-file'), mainFile, SKILL_FILE),
      },
    ]
  },
}
