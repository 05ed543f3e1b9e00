import { groupBy } from '../../../domain/model/group'
import { phrase, problem, sentences } from '../../../messages/phrase'
import { named } from '../agents'
import { AGENT_FIELDS, OUR_FIELDS, readersOf } from '../fields'
import { moveUnderMetadata } from '../fixes/fields'
import { lineOfField, type Report, type Rule, type Subject } from '../rule'

/** One note, with a sentence for the fields that the same agents read. */
function ofAgents(skill: Subject): Report[] {
  const own = [...skill.text.fields.keys()].filter((key) => AGENT_FIELDS.includes(key))
  if (!own[0]) return []
  const groups = groupBy(own, (key) =>
    readersOf(key)
      .map(({ id }) => id)
      .join(),
  )
  const said = [...groups.values()].map((keys) =>
    phrase('finding.agent-field.some-agents', {
      ...named(readersOf(keys[0] ?? '')),
      fields: keys.map((key) => `\`${key}\``),
    }),
  )
  const { message, remedy } = problem('finding.agent-field.elsewhere')
  return [{ severity: 'note', line: lineOfField(skill, own[0]), message: sentences(...said, message), remedy }]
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
