import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('failure-handling', [
  ['handled', withBody('1. 甲\n2. 乙\n3. 失败时告诉用户')],
  ['no steps', {}],
  ['not handled', withBody('Do:\n1、甲\n2、乙\n3、丙'), ['note', 6, 'if one fails']],
  ['a list of principles', withBody('## Principles\n1. Be brief\n2. Be kind\n3. Be right')],
  ['a workflow', withBody('## Workflow\n\n1. Ask\n2. Look\n3. Tell'), ['note', 7, 'if one fails']],
])
