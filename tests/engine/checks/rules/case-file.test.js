import { ruleTable } from '../../../support/rule-table.js'

ruleTable('case-file', [
  ['clean', { 'cases.yaml': '- prompt: A' }],
  ['a misspelt key', { 'cases.yaml': '- prompt: A\n  contians: x' }, ['warning', 2, '`contains`']],
])
