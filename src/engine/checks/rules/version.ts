import { problem } from '../../../messages/phrase'
import { lineOfField, type Report, type Rule } from '../rule'

export const version: Rule = {
  id: 'version',
  check(skill) {
    const { changedSince, text } = skill
    if (!changedSince) return []
    const date = changedSince.at.slice(0, 10)
    const reports: Report[] = []
    const isRaised = text.version !== changedSince.revision.version
    if (text.version && !isRaised) {
      const line = lineOfField(skill, text.fields.has('version') ? 'version' : 'metadata')
      reports.push({
        severity: 'warning',
        line,
        ...problem('finding.version.not-raised', { date, version: text.version }),
      })
    }
    const changelog = [...skill.texts.values()].find(({ path }) => /^(changelog|changes)(\.\w+)?$/i.test(path))
    const isLogged =
      text.version && isRaised
        ? changelog?.text.includes(text.version)
        : (changelog?.modifiedAt ?? 0) > Date.parse(changedSince.at)
    if (changelog && !isLogged) {
      reports.push({
        severity: 'warning',
        file: changelog.path,
        line: 1,
        ...problem('finding.version.not-logged', { date }),
      })
    }
    return reports
  },
}
