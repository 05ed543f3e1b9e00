import { existsSync } from 'node:fs'
import { join } from 'node:path'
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
        const message = `${written} is outside the skill, and will be missing where the skill is installed alone.`
        if (!reports.has(''))
          reports.set('', {
            severity: 'note',
            line,
            message,
            remedy: 'Copy it in, or say what else must be installed.',
          })
      } else if (sibling && !existsSync(join(skill.folder, '..', sibling))) {
        const message = `The skill ${sibling}, which ${written} needs, is not beside this one.`
        reports.set(path, { severity: 'warning', line, message, remedy: 'Add that skill, or correct the reference.' })
      } else if (sibling || context === 'link') {
        reports.set(path, {
          severity: 'warning',
          line,
          message: `${written} is outside the skill, and does not exist.`,
          remedy: 'Correct or remove the reference.',
        })
      }
    }
    return [...reports.values()]
  },
}
