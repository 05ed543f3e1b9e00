import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('unknown-field', [
  ['version and dependencies', withFields('version: 1.0\ndependencies: [node]')],
  ['misspelt', withFields('allowed_tools: Read'), ['warning', 4, '`allowed-tools`']],
  ['home-made', withFields('visibility: public'), ['note', 4, 'metadata']],
  ['a list of agents', withFields('agents: [codex]'), ['note', 4, 'metadata']],
  ['a slip that one agent forgives', withFields('whenToUse: At sea'), ['warning', 4, 'fix: when_to_use']],
  ['a spelling that one agent needs', withFields('allowedTools: [Read]'), ['warning', 4, 'no fix']],
])
