import { PROFILES } from '../../agents/profiles'
import { OUR_FIELDS } from '../fields'
import { moveUnderMetadata } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

function ofAgents(skill: Subject): Report[] {
  return PROFILES.flatMap(({ name, fields }): Report[] => {
    const keys = [...skill.text.fields.keys()].filter((key) => fields?.names.includes(key))
    if (!fields || !keys[0]) return []
    const message = `Only ${name} reads ${keys.map((key) => `\`${key}\``).join(', ')}. ${fields.elsewhere}`
    const remedy = `Nothing, if the skill is for ${name} alone.`
    return [{ severity: 'note', line: lineOfField(skill, keys[0]), message, remedy }]
  })
}

function ofSkillwalk(skill: Subject): Report[] {
  // The declared places have their own say, and ClawHub wants `version` where it is.
  if (skill.places.length > 0) return []
  return OUR_FIELDS.filter((key) => skill.text.fields.has(key)).map((key) => ({
    severity: 'note',
    line: lineOfField(skill, key),
    message: `\`${key}\` is not in the specification. Agents ignore it, and an upload to claude.ai rejects it.`,
    remedy: 'Move it under `metadata`, where Skillwalk reads it too.',
    fix: skill.text.fields.get(key)?.source ? moveUnderMetadata(skill, key) : undefined,
  }))
}

export const agentField: Rule = { id: 'agent-field', check: (skill) => [...ofAgents(skill), ...ofSkillwalk(skill)] }
