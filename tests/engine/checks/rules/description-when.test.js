import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('description-when', [
  ['other words for when', described('Gives tide times. Triggers on tides and slack water.')],
  ['Chinese', described('查询潮汐。当用户问几点退潮时使用。')],
  ['a language that it does not know', described('潮の時刻を調べる')],
  ['only when not', described('Gives tide times. Do not use for weather.'), ['warning', 3, 'not when']],
  ['only what, in Chinese', described('查询英国各港口的潮汐'), ['warning', 3, 'not when']],
])
