import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('agent-field', [
  ['standard fields', withFields('license: MIT')],
  ['a version', withFields('version: 1.2.0'), ['note', 4, 'fix: metadata:\n  version: "1.2.0"']],
  ['a version for ClawHub', withFields('version: 1.2.0', { 'skillwalk.yaml': 'publish: clawhub' })],
  ['Claude Code’s', withFields('context: fork\nmodel: inherit'), ['note', 4, '`context`, `model`']],
])
