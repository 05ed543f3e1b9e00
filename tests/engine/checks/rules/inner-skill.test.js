import { ruleTable } from '../../../support/rule-table.js'
import { skillText } from '../../../support/skills.js'

const WIND = skillText().replace('tides', 'wind')

ruleTable('inner-skill', [
  ['a test’s fixture, which the agent never gets', { 'tests/bad/SKILL.md': '' }],
  ['a skill', { 'skills/wind/SKILL.md': WIND.replaceAll('\n', '\r\n') }, ['warning', 1, 'move its folder next to']],
  ['a broken skill', { 'skills/wind/SKILL.md': '---\nname: a: b\n---\n' }, ['warning', 2, 'is broken']],
  ['a template', { 'templates/starter/SKILL.md': '{{front}}' }, ['warning', 1, 'SKILL.template.md']],
  ['in a hidden folder', { '.old/SKILL.md': WIND }],
  ['a fixture that is a sound skill', { 'tests/good/SKILL.md': WIND }, ['warning', 1, 'out of the release']],
  ['one of the same name', { 'old/SKILL.md': skillText() }, ['warning', 1, 'may read it instead']],
])
