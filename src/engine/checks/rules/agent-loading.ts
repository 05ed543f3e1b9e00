import { loadingsOf } from '../../agents/loading'
import { WHY } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { escapeDashes } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

function earlyEnds(skill: Subject): Report[] {
  return PROFILES.flatMap((profile): Report[] => {
    const line = profile.endsEarlyAt?.(skill)
    if (!line) return []
    const { result } = loadingsOf(skill).find(({ agent }) => agent === profile.id) ?? {}
    const loss =
      { cut: 'the model is told only the words before it', 'no-description': 'the model is not told the description' }[
        result as string
      ] ?? 'it takes the rest for instructions'
    const message = `${profile.name} ends the front matter at this \`---\`, even in the middle of a line, so ${loss}.`
    const remedy = 'Write a dash (—) or a comma. To keep the three hyphens, write one as `\\x2d` in double quotes.'
    return [{ severity: 'warning', line, message, remedy, fix: escapeDashes(skill, line) }]
  })
}

/** What the table of agents shows and no other rule reports. */
export const agentLoading: Rule = {
  id: 'agent-loading',
  check: (skill) => [
    ...earlyEnds(skill),
    ...loadingsOf(skill).flatMap(({ name, cutAt, reason, preview }): Report[] => {
      if (reason.startsWith(WHY.linkedFile)) {
        return [
          {
            severity: 'warning',
            line: 1,
            message: `${name} drops a skill whose SKILL.md is a link.`,
            remedy: 'Link the whole folder, or use the file itself.',
          },
        ]
      }
      if (!cutAt || !preview?.endsWith('…') || !skill.text.fields.has('when_to_use')) return []
      const message = `${name} cuts the description and \`when_to_use\` at ${cutAt} characters together.`
      return [
        {
          severity: 'warning',
          line: lineOfField(skill, 'when_to_use'),
          message,
          remedy: 'Shorten them, with the words that decide first.',
        },
      ]
    }),
  ],
}
