import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('failure-handling', [
  ['handled', withBody('1. 甲\n2. 乙\n3. 失败时告诉用户')],
  ['no steps', {}],
  ['not handled', withBody('Do:\n1、甲\n2、乙\n3、丙'), ['note', 6, 'if one fails']],
])
