import { ruleTable } from '../../../support/rule-table.js'
import { skillText } from '../../../support/skills.js'

ruleTable('inner-skill', [
  ['a test’s fixture, which the agent never gets', { 'tests/bad/SKILL.md': '' }],
  ['a skill', { 'skills/wind/SKILL.md': skillText().replaceAll('\n', '\r\n') }, ['note', 1, 'checked by itself']],
  ['a broken skill', { 'skills/wind/SKILL.md': '---\nname: a: b\n---\n' }, ['warning', 2, 'is broken']],
  ['a template', { 'templates/starter/SKILL.md': '{{front}}' }, ['warning', 1, 'SKILL.template.md']],
])
