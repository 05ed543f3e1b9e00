import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('examples', [
  ['Chinese', withBody('注意：时区是 GMT。')],
  ['none', {}, ['note', 5, 'no examples']],
  ['a command, or what to avoid', withBody('Never guess. Run `tides Dover`.')],
])
