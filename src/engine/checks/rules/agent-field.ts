import { CLAUDE_CODE_FIELDS } from '../fields'
import { lineOfField, type Rule } from '../rule'

export const agentField: Rule = {
  id: 'agent-field',
  check(skill) {
    const keys = [...skill.text.fields.keys()].filter((key) => CLAUDE_CODE_FIELDS.includes(key))
    if (!keys[0]) return []
    const message = `Only Claude Code reads ${keys.map((key) => `\`${key}\``).join(', ')}. Other agents ignore such fields, and an upload to claude.ai rejects them.`
    return [
      {
        severity: 'note',
        line: lineOfField(skill, keys[0]),
        message,
        remedy: 'Nothing, if the skill is for Claude Code alone.',
      },
    ]
  },
}
