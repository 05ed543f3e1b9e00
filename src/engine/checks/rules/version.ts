import { lineOfField, type Report, type Rule } from '../rule'

export const version: Rule = {
  id: 'version',
  check(skill) {
    const { changedSince, text } = skill
    if (!changedSince) return []
    const since = `The content has changed since the walkthrough of ${changedSince.at.slice(0, 10)}`
    const reports: Report[] = []
    const isRaised = text.version !== changedSince.revision.version
    if (text.version && !isRaised) {
      const line = lineOfField(skill, text.fields.has('version') ? 'version' : 'metadata')
      reports.push({
        severity: 'warning',
        line,
        message: `${since}, but the version is still ${text.version}.`,
        remedy: 'Raise it before you release.',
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
        message: `${since}, but the changelog has no entry for it.`,
        remedy: 'Say there what changed.',
      })
    }
    return reports
  },
}
