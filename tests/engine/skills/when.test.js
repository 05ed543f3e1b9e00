import { expect, test } from 'vitest'
import { lostWhenOf } from '../../../src/engine/skills/when'

const cut = (text, field = 'description') => {
  const [kept, lost = ''] = text.split('✂')
  return { field, kept, lost }
}

test.each([
  ['Gives tide ti✂mes. Use when asked about low water. Fast.', 'Use when asked about low water.'],
  ['Gives tide times. Use when the user asks ✂about low water.', 'Use when the user asks about low water.'],
  ['Gives tide times. Use when the user wants to cro✂ss a causeway.', 'Use when the user wants to cross a causeway.'],
  ['Do not use for weather. Gives ✂tides. Triggers: low water.', 'Triggers: low water.'],
  ['Gives ✂tides, if any. Use for passage planning.', 'Use for passage planning.'],
  ['查询潮✂汐。当用户问几点退潮时使用。', '当用户问几点退潮时使用。'],
  ['查询潮汐。当用户需要✂赶海时使用。', '当用户需要赶海时使用。'],
  ['查询潮汐，列出✂潮高，适用于赶海。', '适用于赶海。'],
  ['Use when asked about tides. Gives ✂times. Use when sailing.', null],
  ['Gives tide times. Use when sailing, fishing ✂or swimming.', null],
  ['查询潮汐。当用户询问赶海、出海✂或钓鱼的时间时使用。', null],
  ['查询潮汐。出海、赶海或钓鱼✂前使用。', null],
  ['Gives tide ✂times, and says if a port is closed.', null],
  ['Gives tide ✂times. Do not use for weather.', null],
  ['Geeft de getijden voor ✂elke haven. Use when sailing.', null],
  ['Gives tide times. Use when sailing.', null],
])('%s', (text, lost) => expect(lostWhenOf([cut(text)])).toBe(lost))

test('a when_to_use that is sent makes up for the cut', () => {
  expect(lostWhenOf([cut('Gives ✂tides. Use when sailing.'), cut('Before a passage', 'when_to_use')])).toBeNull()
})
