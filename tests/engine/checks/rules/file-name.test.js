import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('file-name', [
  ['a skill.md beside SKILL.md is a document', { 'docs/skill.md': '' }],
  ['lower case', { 'SKILL.md': null, 'skill.md': described('x') }, ['error', 1, 'Rename it']],
  ['YAML', { 'SKILL.md': null, 'skill.yaml': 'name: tides' }, ['error', 1, 'Move its fields']],
])
