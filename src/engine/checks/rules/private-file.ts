import type { Report, Rule } from '../rule'

export const privateFile: Rule = {
  id: 'private-file',
  check: ({ belonging, repository }) =>
    belonging.privateFiles.map(({ path: file, isIgnored }): Report => {
      const kept = `${file} is taken to hold your own keys. An attempt gets a copy, and it is never hashed, stored or exported.`
      const place = { file, line: 1 }
      if (isIgnored || !repository) {
        const remedy = `${isIgnored ? 'Say' : 'Leave it out of the release, and say'} in SKILL.md what others must put in theirs.`
        return { ...place, severity: 'note', message: kept, remedy }
      }
      const message = `${kept} Git does not ignore it, so it may be released with the skill.`
      return { ...place, severity: 'warning', message, remedy: 'Add it to .gitignore.' }
    }),
}
