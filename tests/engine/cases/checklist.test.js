import { expect, test } from 'vitest'
import { readCases } from '../../../src/engine/cases'
import { tempSkill } from '../../support/skills.js'

const read = (text, file = 'manual_cases.md') => readCases(tempSkill({ [file]: text }), 'tides')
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
  ['Tides (in metres)', 'Tides (in metres)', undefined],
  ['Tides (should I go?)', 'Tides (should I go?)', undefined],
  ['查潮汐（应用场景）', '查潮汐（应用场景）', undefined],
  ['"Spring" or "neap"', '"Spring" or "neap"', undefined],
  ['"What is a "neap" tide?"', 'What is a "neap" tide?', undefined],
  ["'What's the tide?'", "What's the tide?", undefined],
  ['Use *this* <b>and</b> `that`', 'Use *this* <b>and</b> `that`', undefined],
  ['Line one\n  line two\n  - Expected: a table', 'Line one\nline two', 'a table'],
])('the item %j', async (item, prompt, expectedResult) => {
  const [found] = (await read(`## Boundary\n- [ ] ${item}`)).cases
  expect([found.prompt, found.expectedResult]).toEqual([prompt, expectedResult])
})

test('a golden file needs no heading, and may be in tests/', async () => {
  expect((await read('- Low water?', 'tests/golden_cases.md')).cases).toMatchObject([
    { expect: 'unspecified', golden: true, source: { file: 'tests/golden_cases.md', line: 1 } },
  ])
})

test.each([
  ['an unknown heading', '## Ideas\n- [ ] Low water?', 2, 'Move it under'],
  ['an empty item', '## Boundary\n- [ ] 用户说：', 2, 'no prompt'],
  ['a table', '## Boundary\n\n| a |\n|---|\n| b |', 3, 'not read'],
  ['a bullet with no space', '## Boundary\n-[ ] Low water?', 2, 'not read'],
  ['opposite twins', '## Should trigger\n- A\n## Should not trigger\n- A', 4, 'opposite'],
  ['a prompt past the limit', `## Boundary\n- ${'x'.repeat(20_001)}`, 2, '20,000'],
  ['GBK', Buffer.from([0xd3, 0xa6, 0xb8, 0xc3]), 1, 'not UTF-8'],
  ['UTF-16', Buffer.from('## Boundary', 'utf16le'), 1, 'not UTF-8'],
])('%s is reported', async (_, text, line, message) => {
  expect((await read(text)).problems).toEqual([
    { file: 'manual_cases.md', line, message: expect.stringContaining(message) },
  ])
})
