import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('routing-field', [
  ['when_to_use does route', withFields('when_to_use: Tides')],
  [
    'these do not',
    withFields('trigger: tide\nwhen: always\npriority: 1'),
    ['warning', 4, 'routing'],
    ['warning', 5, 'routing'],
    ['warning', 6, 'routing'],
  ],
])
