import { groupBy } from '../../../domain/model/group'
import { problem } from '../../../messages/phrase'
import { named } from '../agents'
import { AGENT_FIELDS, OUR_FIELDS, readersOf } from '../fields'
import { moveUnderMetadata } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

/** One note for the fields that the same agents read. */
function ofAgents(skill: Subject): Report[] {
  const own = [...skill.text.fields.keys()].filter((key) => AGENT_FIELDS.includes(key))
  return [
    ...groupBy(own, (key) =>
      readersOf(key)
        .map(({ id }) => id)
        .join(),
    ).values(),
  ].map((keys): Report => {
    const [first = ''] = keys
    const values = { ...named(readersOf(first)), fields: keys.map((key) => `\`${key}\``) }
    return { severity: 'note', line: lineOfField(skill, first), ...problem('finding.agent-field.some-agents', values) }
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
