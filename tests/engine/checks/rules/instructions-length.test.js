import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('instructions-length', [
  ['500 lines', withBody('x\n'.repeat(500))],
  ['501 lines', withBody('x\n'.repeat(501)), ['note', 505, '501 lines']],
  [
    'a team’s own limit',
    withBody('x\n'.repeat(81), { 'skillwalk.yaml': 'rules:\n  instructions-length: { max: 80, severity: warning }' }),
    ['warning', 85, 'limit is 80'],
  ],
  ['turned off', withBody('x\n'.repeat(501), { 'skillwalk.yaml': 'rules:\n  instructions-length: off' })],
])
