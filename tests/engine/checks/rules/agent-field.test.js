import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('agent-field', [
  ['standard fields', withFields('license: MIT')],
  ['Claude Code’s', withFields('context: fork\nmodel: inherit'), ['note', 4, '`context`, `model`']],
])
