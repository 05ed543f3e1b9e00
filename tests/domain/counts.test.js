import { expect, test } from 'vitest'
import { KINDS } from '../../src/domain/judge/expectations'
import { judge } from '../../src/domain/judge/judgement'
import { exportCases } from '../../src/engine/cases/export'
import { expectationLabel } from '../../src/messages/expectation'
import { readFiles } from '../support/cases.js'
import { bash, caseOf, end, evidenceOf, load } from '../support/evidence.js'

test.each([
  ['of: questions', 'Where? When?\n**Why?** “How?” Fine.', 4],
  ['of: questions', '去哪里？几点?为什么？A 还是 B？！', 4],
  [
    'of: questions',
    'Really??? See https://a.example/b?c=1, or `a ? b : c`.\n```js\nx ?? y\n```\nIs it https://a.example?',
    2,
  ],
  ['of: questions', 'None.', 0],
  ['text: ?', '去哪里？When?', 2],
  ['text: 注意：', '注意: 一。注\n意：二。', 2],
  ['text: high water', 'High\nwater, then HIGH WATER', 2],
  ['text: a.a', 'a.a.a aba', 1],
  ['pattern: /^\\d+[.、]/m', '1. a\n2、b\nat 3. c', 2],
  ['pattern: /(a)(b)/gi', 'ab AB', 2],
])('%j in %j counts %d', (subject, reply, count) => {
  const resultOf = (bounds) => KINDS.reply_count.test(`${subject}\n${bounds}`, reply).result
  const bounds = [`exactly: ${count}`, `at_most: ${count}`, `exactly: ${count + 1}`, `at_least: ${count + 1}`]
  expect(bounds.map(resultOf)).toEqual(['pass', 'pass', 'fail', 'fail'])
  if (count > 0) expect([`at_least: ${count}`, `at_most: ${count - 1}`].map(resultOf)).toEqual(['pass', 'fail'])
})

test.each([
  ...[
    '5',
    'exactly: 5',
    'of: words\nexactly: 1',
    'text: a\npattern: b\nexactly: 1',
    'text:\nexactly: 1',
    'pattern: (\nexactly: 1',
  ].map((value) => ['reply_count', value]),
  ...[
    '',
    'at_least: 0',
    'exactly: five',
    'exactly: 1.5',
    'at_most: -1',
    'at_least: 3\nat_most: 2',
    'exactly: 1\nat_most: 2',
  ].map((bounds) => ['reply_count', `text: a\n${bounds}`]),
  ['tool_count', 'text: a\nexactly: 0'],
  ['skill_order', 'tides'],
  ['skill_order', 'tides > tides'],
  ['file_not_exists', '../a'],
  ['checker_passes', 'python3 tests/check.py'],
  ['checker_passes', 'tests/check.py | head'],
  ['checker_passes', 'tests/check.py\nprints: ok'],
])('%s: %j is a fault, and is not measured', (kind, value) => {
  const [found] = judge(caseOf('trigger', { [kind]: value }), evidenceOf([load(), end])).expectations
  expect([found.result, found.detail.code, expectationLabel(found)]).toEqual([
    'not-measured',
    'fault',
    expect.any(String),
  ])
})

test('a count is written with keys, and is labelled as a sentence', () => {
  const { cases, problems } = readFiles({
    'cases.yaml': `- prompt: A
  reply_count: [{of: questions, exactly: 5}, {at_least: 2, at_most: 3, text: 潮}, {pattern: '\\d', at_least: 1}]
  tool_count: {tool: git commit, at_most: 1}
  skill_order: [moon, tides]`,
  })
  expect([problems, ...cases[0].expectations.map(expectationLabel)]).toEqual([
    [],
    'Loads moon, then tides',
    'Calls git commit at most 1 time',
    'Reply has exactly 5 questions',
    'Reply has 2 to 3 of “潮”',
    'Reply has at least 1 match of \\d',
  ])
})

test('`claude plugin eval` gets the counts that it can say, and they are read back', () => {
  const same = {
    skill_order: 'tides > moon',
    tool_count: 'tool: Read\nat_most: 2',
    reply_count: 'pattern: /^-/m\nexactly: 3',
    file_not_exists: '*.tmp',
  }
  const others = [{ reply_count: 'text: 好？\nexactly: 1' }, { reply_count: 'of: questions\nexactly: 5' }]
  const cases = [same, ...others].map((each, index) => caseOf('trigger', each, `c${index}`))
  const { files, losses } = exportCases(cases, 'tides', 'plugin-eval')
  const read = readFiles(Object.fromEntries(Object.entries(files).map(([path, text]) => [`evals/${path}`, text])))
  expect(read.cases.map(({ expectations }) => expectations)).toEqual([
    cases[0].expectations,
    [{ kind: 'reply_count', value: 'pattern: /好(?:\\?|？)/i\nexactly: 1' }],
    [],
  ])
  expect(losses).toMatchObject([{ values: { thing: '`reply_count`', count: 1 } }])
})

const listed = { type: 'skills-listed', skills: ['tides', 'other'], includesStaged: true }
const [other, read] = [load('other-skill'), { inferred: true }]

test.each([
  ['other > tides', [other, load(), other], 'pass'],
  ['other > tides', [load(), other, load()], 'fail'],
  ['other > tides', [load('other-skill', { skill: 'plugin:other' }), load()], 'pass'],
  ['other > tides', [load('other-skill', read), bash('cat b'), load('staged', read)], 'pass'],
  ['other > tides', [load('other-skill', read), load('staged', read)], 'not-measured'],
  ['unoffered > other', [load()], 'not-measured'],
])('skill_order %s, row %#', (skill_order, events, result) => {
  const judged = judge(caseOf('trigger', { skill_order }), evidenceOf([listed, ...events, end]))
  expect(judged.expectations).toMatchObject([{ result }])
})
