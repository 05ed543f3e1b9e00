import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('description-vague', [
  ['English', described('Gives tide times for British ports')],
  ['Chinese', described('查询英国各港口的潮汐时间和潮高')],
  ['short', described('Tide helper'), ['warning', 3, 'short']],
  ['short, in Chinese', described('潮汐助手'), ['warning', 3, 'short']],
  ['general', described('A useful skill that helps you with various tasks'), ['warning', 3, 'general']],
  ['general, in Chinese', described('这是一个可以帮助用户处理各种任务的通用技能'), ['warning', 3, 'general']],
])
