import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('description-limits', [
  ['English', described('Tide times. Not for weather.')],
  ['Chinese', described('查询潮汐。不要用于天气。')],
  ['none', described('查询潮汐。'), ['note', 3, 'when not']],
])
