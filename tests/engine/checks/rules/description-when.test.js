import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('description-when', [
  ['other words for when', described('Gives tide times. Triggers on tides and slack water.')],
  ['Chinese', described('查询潮汐。当用户问几点退潮时使用。')],
  ['a language that it does not know', described('潮の時刻を調べる')],
  ['only when not', described('Gives tide times. Do not use for weather.'), ['warning', 3, 'not when']],
  ['only what, in Chinese', described('查询英国各港口的潮汐'), ['warning', 3, 'not when']],
  ...[
    '查询潮汐。出海或赶海前使用。不要用于天气。',
    '查询潮汐，靠港之后调用',
    '查詢潮汐。凡是問到漲退潮，都請用此技能',
    '查询潮汐。关键词：涨潮、退潮',
    'Gives tide times. Run before sailing.',
    'Gives tide times. For passage planning and fishing.',
    'Geeft de getijden voor elke haven',
  ].map((text) => [text, described(text)]),
  ['使用 as a means', described('使用官方数据查询潮汐。不适用于天气。'), ['warning', 3, 'not when']],
])
