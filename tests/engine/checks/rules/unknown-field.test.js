import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('unknown-field', [
  ['version and dependencies', withFields('version: 1.0\ndependencies: [node]')],
  ['misspelt', withFields('allowed_tools: Read'), ['warning', 4, '`allowed-tools`']],
  ['home-made', withFields('visibility: public'), ['note', 4, 'metadata']],
  ['a list of agents', withFields('agents: [codex]'), ['note', 4, 'metadata']],
])
