import { ruleTable } from '../../../support/rule-table.js'

ruleTable('settings', [
  ['empty', { 'skillwalk.yaml': 'rules:\nscripts:\n  # probes: false' }],
  ['no such rule', { 'skillwalk.yaml': 'rules:\n  refrences: off' }, ['warning', 2, '`references`']],
  ['no such place', { 'skillwalk.yaml': 'publish: [openai, npm]' }, ['error', 1, 'Name one of claude-ai']],
  ['a wrong value', { 'skillwalk.yaml': 'scripts:\n  timeout: soon' }, ['error', 2, '`timeout`']],
  [
    'a team’s file above the skill',
    { '../.git/HEAD': '', '../skillwalk.yaml': '\nrule: {}' },
    ['error', 2, 'Unknown key `rule`'],
  ],
])
