import { clip } from '../../../domain/model/words'
import { problem, type Values } from '../../../messages/phrase'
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
      const valuesOf = ({ command, needsApproval }: LiveCommand): Values => ({
        agent: name,
        command: clip(command, 60),
        needsApproval,
      })
      const warnings = commands.flatMap((each): Report[] => {
        const place = { severity: 'warning', line: each.line } as const
        if (isShown(each, skill)) return [{ ...place, ...problem('finding.live-command.in-example', valuesOf(each)) }]
        return each.needsApproval
          ? [{ ...place, ...problem('finding.live-command.needs-approval', valuesOf(each)) }]
          : []
      })
      const [first] = commands
      if (warnings.length > 0 || !first) return warnings
      return [{ severity: 'note', line: first.line, ...problem('finding.live-command.runs', valuesOf(first)) } as const]
    }),
}
