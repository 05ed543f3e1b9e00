import { problem } from '../../../messages/phrase'
import type { Report, Rule } from '../rule'

export const privateFile: Rule = {
  id: 'private-file',
  check: ({ belonging, repository }) =>
    belonging.privateFiles.map(({ path: file, isIgnored }): Report => {
      const place = { file, line: 1 }
      return isIgnored || !repository
        ? { ...place, severity: 'note', ...problem('finding.private-file.kept', { file, isIgnored }) }
        : { ...place, severity: 'warning', ...problem('finding.private-file.not-ignored', { file }) }
    }),
}
