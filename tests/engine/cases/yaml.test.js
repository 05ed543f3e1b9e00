import { expect, test } from 'vitest'
import { readCases } from '../../../src/engine/cases'
import { tempSkill } from '../../support/skills.js'

const read = (text, file = 'cases.yaml') => readCases(tempSkill({ [file]: text }), 'tides')

test('a case with every key, values kept as typed', async () => {
  const { cases, problems } = await read(`cases:
  - id: 007
    desc: Finds a window
    request: When can I launch?
    should_trigger: true
    timeout: 90
    not_contains: TODO
    expected:
      skill_triggered: tides
      tool_used: [tides]
      contains: [10.50, high water]
`)
  expect(problems).toEqual([])
  expect(cases).toMatchObject([
    {
      id: '007',
      title: 'Finds a window',
      prompt: 'When can I launch?',
      expect: 'trigger',
      timeout: 90,
      source: { line: 2 },
    },
  ])
  expect(cases[0].expectations.map(({ kind, value }) => `${kind} ${value}`)).toEqual([
    'tool_used tides',
    'contains 10.50',
    'contains high water',
    'not_contains TODO',
  ])
})

test('another skill’s name means that this one should not trigger, and that one should', async () => {
  expect((await read('- prompt: A\n  skill_triggered: weather')).cases).toMatchObject([
    { expect: 'no-trigger', expectations: [{ kind: 'skill_triggered', value: 'weather' }] },
  ])
})

test('any YAML file of this shape is read, and a skill’s own data is not', async () => {
  expect((await read('- prompt: A\n  should_trigger: no', 'tests/smoke.yml')).cases).toMatchObject([
    { expect: 'no-trigger' },
  ])
  expect(await read('- name: Noir\n  prompt: A dark city', 'styles.yaml')).toEqual({
    cases: [],
    problems: [],
    files: [],
    checks: [],
  })
})

test.each([
  ['- prompt: A\n  expected:\n    contians: [x]', 3, 'Did you mean `contains`?'],
  ['- prompt: A\n  should_triger: true', 2, 'Did you mean `should_trigger`?'],
  ['- prompt: A\n  should_trigger: maybe', 2, 'true or false'],
  ['- prompt: A\n  should_trigger: false\n  skill_triggered: tides', 3, 'disagree'],
  ['- prompt: A\n  timeout: soon', 2, 'seconds'],
  ['- prompt: A\n  contains: ""', 2, 'empty'],
  ['- prompt: Post in #general', 1, 'comment'],
  ['- prompt: A\n  not_contains: [抱歉，无法]', 2, '“抱歉，无法” as one item'],
  [
    '- prompt: 甲，乙\n  tool_not_used: [curl、ls]\n  contains: ["甲，乙"]\n  checklist:\n    - 甲，乙',
    2,
    'ASCII comma',
  ],
  ['- id: a', 1, 'no `request` or `prompt`'],
  ['- {id: a, prompt: A}\n- {id: a, prompt: B}', 2, 'also used'],
  ['- prompt: A\n- prompt: Use for: B', 2, 'not valid YAML'],

  ['- id: a\n  prompt：A\n  desc: b', 2, 'full-width colon'],
  ['```yaml\n- prompt: A\n```\n- prompt: B', 1, 'code fence'],
  ['samples: none', 1, 'under `cases:`'],
])('%j is reported with its line', async (text, line, message) => {
  expect((await read(text)).problems).toEqual([{ file: 'cases.yaml', line, message: expect.stringContaining(message) }])
})

test('a sentiment is an answer, and says nothing of triggering', () => {
  expect(
    read('- {prompt: A, expected: negative, should_trigger: true}\n- {prompt: B, expected: negative}'),
  ).toMatchObject({
    cases: ['trigger', 'trigger'].map((wanted) => ({ expect: wanted, expectedResult: 'negative' })),
    problems: [{ line: 2, message: expect.stringContaining('Add `should_trigger`') }],
  })
})
