import { clip } from '../../../domain/model/words'
import type { LiveCommand } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { blockAt } from '../../skills/markdown'
import { EXAMPLE } from '../absence'
import type { Report, Rule, Subject } from '../rule'

/** A bare fence, or one for a shell's output, is also how authors frame a command that they do want run. */
const FRAMES_OUTPUT = /^(!|(text|txt|diff|json|console|(ba|z)?sh|shell)$|$)/

function isShown({ line }: LiveCommand, { text, lines }: Subject): boolean {
  const { kind, language, lead, heading, content } = blockAt(text, line)
  if (kind === 'code') return !FRAMES_OUTPUT.test(language) || EXAMPLE.test(`${heading} ${lead}`)
  return content.startsWith('<!--') || /``\s+!`/.test(lines[line - 1] ?? '')
}

/** A command that an agent runs while it loads the skill. */
export const liveCommand: Rule = {
  id: 'live-command',
  check: (skill) =>
    PROFILES.flatMap(({ name, template }) => {
      const commands = template?.commandsIn(skill.text) ?? []
      const runs = ({ command }: LiveCommand): string => `${name} runs \`${clip(command, 60)}\` as it loads the skill`
      const warnings = commands.flatMap((each): Report[] => {
        const refused = 'It needs approval, so with nobody to ask, the skill does not load.'
        const place = { severity: 'warning', line: each.line } as const
        if (isShown(each, skill)) {
          const message = `${runs(each)}, even in an example. ${each.needsApproval ? refused : 'If it fails, so does the load.'}`
          return [
            { ...place, message, remedy: 'Put a space after the `!`, or move the example to a file in references/.' },
          ]
        }
        const remedy = 'Allow it in `allowed-tools`, or tell the model to run it.'
        return each.needsApproval ? [{ ...place, message: `${runs(each)}. ${refused}`, remedy }] : []
      })
      if (warnings.length > 0 || !commands[0]) return warnings
      const message = `${runs(commands[0])}, and the load fails if the command does. Other agents get it as text.`
      const remedy = 'Make sure that it cannot fail, and say what to do where it has not been run.'
      return [{ severity: 'note', line: commands[0].line, message, remedy } as const]
    }),
}
