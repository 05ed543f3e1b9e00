import { problem } from '../../../messages/phrase'
import { PROFILES } from '../../agents/profiles'
import { OUR_FIELDS } from '../fields'
import { moveUnderMetadata } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

function ofAgents(skill: Subject): Report[] {
  return PROFILES.flatMap(({ name, fields }): Report[] => {
    const keys = [...skill.text.fields.keys()].filter((key) => fields?.names.includes(key))
    if (!fields || !keys[0]) return []
    const { message, remedy } = problem('finding.agent-field.one-agent', {
      agent: name,
      fields: keys.map((key) => `\`${key}\``),
      elsewhere: fields.elsewhere,
    })
    return [{ severity: 'note', line: lineOfField(skill, keys[0]), message, remedy }]
  })
}

function ofSkillwalk(skill: Subject): Report[] {
  // The `publish` rule covers the declared sites, and ClawHub wants `version` at the top level.
  if (skill.places.length > 0) return []
  return OUR_FIELDS.filter((key) => skill.text.fields.has(key)).map((key) => ({
    severity: 'note',
    line: lineOfField(skill, key),
    ...problem('finding.agent-field.not-standard', { key }),
    fix: skill.text.fields.get(key)?.source ? moveUnderMetadata(skill, key) : undefined,
  }))
}

export const agentField: Rule = { id: 'agent-field', check: (skill) => [...ofAgents(skill), ...ofSkillwalk(skill)] }
