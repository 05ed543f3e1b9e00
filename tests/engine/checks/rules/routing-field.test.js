import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('routing-field', [
  ['when_to_use does route', withFields('when_to_use: Tides')],
  [
    'these do not',
    withFields('trigger: tide\nwhen: always\npriority: 1'),
    ['warning', 4, 'does not affect when the skill triggers'],
    ['warning', 5, 'does not affect when the skill triggers'],
    ['warning', 6, 'does not affect when the skill triggers'],
  ],
  ['one that an agent reads', withFields('triggers: [tides]'), ['warning', 4, 'only by Reasonix']],
  [
    'one that every target reads',
    withFields('triggers: [tides]', { 'skillwalk.yaml': 'gate: { agents: reasonix }' }),
    ['note', 4, 'only by Reasonix'],
  ],
])
