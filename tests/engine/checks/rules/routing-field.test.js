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
])
