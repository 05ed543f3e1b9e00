import { PROFILES } from '../../agents/profiles'
import { lineOfField, type Report, type Rule } from '../rule'

export const agentField: Rule = {
  id: 'agent-field',
  check: (skill) =>
    PROFILES.flatMap(({ name, fields }): Report[] => {
      const keys = [...skill.text.fields.keys()].filter((key) => fields?.names.includes(key))
      if (!fields || !keys[0]) return []
      const message = `Only ${name} reads ${keys.map((key) => `\`${key}\``).join(', ')}. ${fields.elsewhere}`
      const remedy = `Nothing, if the skill is for ${name} alone.`
      return [{ severity: 'note', line: lineOfField(skill, keys[0]), message, remedy }]
    }),
}
