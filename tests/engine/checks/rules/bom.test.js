import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('bom', [
  ['none', {}],
  ['one', `\ufeff${described('x')}`, ['warning', 1, 'fix: ---']],
])
