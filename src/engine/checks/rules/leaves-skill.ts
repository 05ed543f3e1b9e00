import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { problem } from '../../../messages/phrase'
import { linkedFrom, pathInSkill, PLACEHOLDER } from '../resolve'
import type { Report, Rule } from '../rule'

const SIBLING = /^\.\.\/([^/.][^/]*)\/(SKILL\.md|(scripts|references|assets)\/.+)$/

export const leavesSkill: Rule = {
  id: 'leaves-skill',
  check(skill) {
    const reports = new Map<string, Report>()
    for (const { path: written, context, line } of skill.mentions(({ path }) => /\.\.[/\\]/.test(path))) {
      const path = pathInSkill(written, skill)
      if (!path?.startsWith('../') || PLACEHOLDER.test(path) || reports.has(path)) continue
      const sibling = SIBLING.exec(path)?.[1]
      if ([skill.folder, linkedFrom(skill)].some((folder) => folder && existsSync(join(folder, path)))) {
        if (!reports.has(''))
          reports.set('', { severity: 'note', line, ...problem('finding.leaves-skill.outside', { path: written }) })
      } else if (sibling && !existsSync(join(skill.folder, '..', sibling))) {
        reports.set(path, {
          severity: 'warning',
          line,
          ...problem('finding.leaves-skill.no-sibling', { path: written, sibling }),
        })
      } else if (sibling || context === 'link') {
        reports.set(path, { severity: 'warning', line, ...problem('finding.leaves-skill.missing', { path: written }) })
      }
    }
    return [...reports.values()]
  },
}
