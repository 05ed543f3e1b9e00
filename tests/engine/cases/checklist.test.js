import { expect, test } from 'vitest'
import { readCases } from '../../../src/engine/cases'
import { tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const read = (text, file = 'manual_cases.md') => worded(readCases(tempSkill({ [file]: text }), 'tides'))
const brief = ({ cases }) => cases.map(({ expect, prompt }) => [expect, prompt])

const CLEAN = `# 潮汐助手 人工走查清单
## 应该触发的场景
- [ ] 用户说：明天几点退潮？
## 不应该触发的场景
- [x] User says: "Why does the moon cause tides?"
## 边界场景
- [ ] 用户说：查2月31日的潮汐（应报错）
`
const CASES = [
  ['trigger', '明天几点退潮？'],
  ['no-trigger', 'Why does the moon cause tides?'],
  ['unspecified', '查2月31日的潮汐'],
]

test.each([
  ['clean', CLEAN],
  ['BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['numbered, with no boxes', CLEAN.replace(/- \[.\]/g, '1.')],
  ['bold headings', CLEAN.replace(/## (.*)/g, '\n**$1**')],
  [
    'English headings in capitals',
    CLEAN.replace('## 应该触发的场景', '### 1. SHOULD TRIGGER')
      .replace('不应该触发的场景', "Shouldn't trigger")
      .replace('边界场景', 'Edge cases'),
  ],
  ['bold headings with no blank line above', CLEAN.replace(/## (.*)/g, '**$1**')],
  ['Chinese numbered headings and items', CLEAN.replace(/## /g, '一、').replace(/- \[.\] /g, '1、')],
  ['numbered headings with nested bullets', CLEAN.replace(/## /g, '1. ').replace(/- \[/g, '    + [')],
  ['full-width marks', CLEAN.replace(/## /g, '＃＃').replace(/- \[(.)\] /g, '\u3000－［$1］')],
  ['no space after a mark', CLEAN.replace(/## /g, '##').replace(/- \[/g, '-[')],
  ['bullets from a word processor', CLEAN.replace(/- \[.\] /g, '•\t')],
  ['lead-ins alone', CLEAN.replace(/- \[.\] /g, '')],
  ['a table under each heading', CLEAN.replace(/- \[.\] (.*)/g, '| # | 场景 |\n|---|---|\n| 1 | $1 |\n')],
  [
    'one table',
    '| Prompt | Should trigger? | Expected |\n|-|-|-|\n| 明天几点退潮？ | ✅ | |\n| “Why does the moon cause tides?” | No | |\n| 查2月31日的潮汐 | 边界 | 应报错 |',
  ],
  ['curly quotes and a bold lead-in', CLEAN.replace('User says: "', '**User says:** “').replace('?"', '?”')],
  [
    'a sub-heading, a comment and a code sample',
    CLEAN.replace('- [x]', '### Science\n<!-- - [ ] old -->\n```\n- [ ] sample\n```\n- [x]'),
  ],
])('%s', async (_, text) => {
  const reading = await read(text)
  expect([brief(reading), reading.problems]).toEqual([CASES, []])
  expect(reading.cases[2].expectedResult).toBe('应报错')
})

test.each([
  ['"Tides" (should refuse)', 'Tides', 'should refuse'],
  ['用户说："明天几点退潮？" → 应调用 tides.py', '明天几点退潮？', '应调用 tides.py'],
  ['"Tides" -> a table', 'Tides', 'a table'],
  ['"Tides" — should refuse', 'Tides', 'should refuse'],
  ['查潮汐 → 应报错', '查潮汐', '应报错'],
  ['“几点涨潮”，预期：返回时间', '几点涨潮', '返回时间'],
  ['几点涨潮？预期：返回“时间”', '几点涨潮？', '返回“时间”'],
  ['查潮汐 <!-- 张三 -->\n  **预期**：返回时间', '查潮汐', '返回时间'],
  ['查2月30日【应报错】', '查2月30日', '应报错'],
  ['查2月31日（应报错）；', '查2月31日', '应报错'],
  ['查2月31日（应报错，预期：日期无效）', '查2月31日', '应报错，预期：日期无效'],
  ['"Tides" <!-- flaky: should fail -->', 'Tides', undefined],
  ['“甲 → 应答”（应报错）', '甲 → 应答', '应报错'],
  ['100 USD → CNY', '100 USD → CNY', undefined],
  ['“查潮汐，预期：返回时间”', '查潮汐，预期：返回时间', undefined],
  ['Fix it\n  Expected: 3\n  Actual: 4', 'Fix it\nExpected: 3\nActual: 4', undefined],
  ['Tides (in metres)', 'Tides (in metres)', undefined],
  ['Tides (should I go?)', 'Tides (should I go?)', undefined],
  ['查潮汐（应用场景）', '查潮汐（应用场景）', undefined],
  ['"Spring" or "neap"', '"Spring" or "neap"', undefined],
  ['"What is a "neap" tide?"', 'What is a "neap" tide?', undefined],
  ["'What's the tide?'", "What's the tide?", undefined],
  ['Use *this* <b>and</b> `that`', 'Use *this* <b>and</b> `that`', undefined],
  ['Steps:\n  1、open\n  -5 degrees\n\n  #tag', 'Steps:\n1、open\n-5 degrees\n\n#tag', undefined],
  ['Negative cases: how do I list them?', 'Negative cases: how do I list them?', undefined],
  ['Line one\n  line two\n  - Expected: a table', 'Line one\nline two', 'a table'],
])('the item %j', async (item, prompt, expectedResult) => {
  const [found] = (await read(`## Boundary\n- [ ] ${item}`)).cases
  expect([found.prompt, found.expectedResult]).toEqual([prompt, expectedResult])
})

test('a golden file needs no heading, and may be in tests/', async () => {
  expect((await read('- Low water?', 'tests/golden_cases.md')).cases).toMatchObject([
    { expect: 'trigger', golden: true, source: { file: 'tests/golden_cases.md', line: 1 } },
  ])
})

test.each([
  ['an unknown heading', '## Ideas\n- [ ] Low water?', 2, 'Move it under'],
  ['an empty item', '## Boundary\n- [ ] 用户说：', 2, 'no prompt'],
  ['a table with no column of prompts', '## Boundary\n\n| a | b |\n|---|---|\n| c | d |', 3, 'Name its column'],
  ['a table with no rule', '## Boundary\n| Prompt |\n| b |', 2, 'not read'],
  ['a table that does not say what to expect', '| Prompt |\n|---|\n| b |', 3, 'Move it under'],
  ['opposite twins', '## Should trigger\n- A\n## Should not trigger\n- A', 4, 'opposite'],
  ['a prompt past the limit', `## Boundary\n- ${'x'.repeat(20_001)}`, 2, '20,000'],
  ['GBK', Buffer.from([0xd3, 0xa6, 0xb8, 0xc3]), 1, 'not UTF-8'],
  ['UTF-16', Buffer.from('## Boundary', 'utf16le'), 1, 'not UTF-8'],
])('%s is reported', async (_, text, line, message) => {
  expect((await read(text)).problems).toEqual([
    { file: 'manual_cases.md', line, message: expect.stringContaining(message) },
  ])
})

test('cases under a sentence that contradicts their heading are not guessed at', () => {
  const reading = read(
    '## Should trigger\n- A\n\nThe ones below should not trigger it at all, whatever the model.\n\n- B',
  )
  expect([brief(reading), reading.problems.map(({ line }) => line)]).toEqual([[['trigger', 'A']], [4, 6]])
})

const [YES, NO] = ['## 应该触发\n- A\n', '## Should not trigger\n- A\n']

test.each([
  ...['不需要触发', '无需触发', '禁止触发', '不可触发', '不应该被自动触发', '反例', '负例', 'Don’t trigger'].flatMap(
    (words) => [`### ${words}`, `**${words}**`, words].map((heading) => [YES, heading, 'no-trigger']),
  ),
  [YES, '**不需要触发的场景**', 'no-trigger'],
  [YES, '### Negative amounts', 'trigger'],
  [YES, '### 识别触发条件', 'trigger'],
  [YES, '### 不同的触发方式', 'trigger'],
  [YES, '## Should trigger (negative numbers)', 'trigger'],
  [YES, '## Edge cases: negative values', 'unspecified'],
  [NO, '### False positive traps', 'no-trigger'],
  [NO, '### Positive feedback', 'no-trigger'],
  [NO, '### 需要触发', 'trigger'],
  [NO, '## 正例', 'trigger'],
  [YES, '## 负向用例', 'no-trigger'],
])('after %j, the heading %s means %s', (above, heading, wanted) => {
  const reading = read(`${above}${heading}\n- B`)
  expect([brief(reading).slice(1), reading.problems]).toEqual([[[wanted, 'B']], []])
})

test.each([
  [YES, '### 误触发场景'],
  [YES, '### Negative tests'],
  [YES, '### No trigger words'],
  [YES, '### 不需要触发词'],
  [YES, '### Should not activate'],
  [YES, '### Should trigger or should not trigger'],
  [YES, '## 不是应该触发的'],
  [YES, '## False positive checks'],
  [YES, '## Positive and negative cases'],
  [NO, '### Positive'],
  [NO, '## False negative checks'],
])('after %j, the heading %s is not guessed at', (above, heading) => {
  for (const file of ['manual_cases.md', 'golden_cases.md']) {
    expect(read(`${above}${heading}\n- B`, file)).toMatchObject({
      cases: [{ prompt: 'A' }],
      problems: [{ line: 4, message: expect.stringContaining('either way') }],
    })
  }
})

test('a numbered item may begin with a digit, and a decimal is no number of an item', () => {
  expect(brief(read('## 应该触发\n1、100元转大写\n（2）2月31日\n③3点\n3.5米')).map(([, prompt]) => prompt)).toEqual([
    '100元转大写',
    '2月31日',
    '3点\n3.5米',
  ])
})
