import { loadingsOf } from '../../agents/loading'
import { TRAITS } from '../../skills/traits'
import { lineOfField, type Report, type Rule } from '../rule'

/** What the table of agents shows and no other rule reports. */
export const agentLoading: Rule = {
  id: 'agent-loading',
  check: (skill) =>
    loadingsOf(skill).flatMap(({ name, cutAt, reason }): Report[] => {
      if (reason === TRAITS['linked-file']) {
        return [
          {
            severity: 'warning',
            line: 1,
            message: `${name} drops a skill whose SKILL.md is a link.`,
            remedy: 'Link the whole folder, or use the file itself.',
          },
        ]
      }
      if (!cutAt || !skill.text.fields.has('when_to_use')) return []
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
}
