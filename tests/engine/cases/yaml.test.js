import { expect, test } from 'vitest'
import { readCases } from '../../../src/engine/cases'
import { readSettings } from '../../../src/engine/skills/settings'
import { brief, editable, readFiles } from '../../support/cases.js'
import { tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const read = (text, file = 'cases.yaml') => worded(readCases(tempSkill({ [file]: text }), 'tides'))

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

test.each(['cases.yaml', 'evals/evals.yaml'])('each document of %s is read, and the file is not edited', (file) => {
  const text = '---\nprompt: A\n---\n- prompt: B\n  should_trigger: false\n---\ncases:\n  - prompt: C\n---\n'
  const skill = editable({ [file]: text })
  expect(skill.read()).toMatchObject({
    cases: [
      { prompt: 'A', source: { line: 2 } },
      { prompt: 'B', expect: 'no-trigger', source: { line: 4 } },
      { prompt: 'C', source: { line: 8 } },
    ],
    problems: [],
  })
  expect(() => skill.change(0, { prompt: 'D' })).toThrow('several YAML documents')
  expect(() => skill.remove(1)).toThrow('several YAML documents')
  expect(skill.text()).toBe(text)
})

test('a case is not added to a cases.yaml of several documents, but a closing `---` does no harm', () => {
  const add = (skill) => skill.add({ prompt: 'C', expect: 'trigger', timeout: 5 })
  expect(() => add(editable({ 'cases.yaml': 'prompt: A\n---\nprompt: B\n' }))).toThrow('several YAML documents')
  const skill = editable({ 'cases.yaml': '- prompt: A\n---\n' })
  add(skill)
  expect(brief(skill.read()).map(([, prompt]) => prompt)).toEqual(['A', 'C'])
})

test('a tab in a prompt of a later document stays a tab', () => {
  expect(readFiles({ 'cases.yaml': 'prompt: A\n---\nprompt: |\n  B\n  \tC\n' }).cases[1].prompt).toBe('B\n\tC')
})

test.each([
  [
    'kind: preference\n---\nrules: {}',
    2,
    'A `---` line starts a second YAML document, and only one is allowed here. Delete that line',
  ],
  ['kind: other', 1, '`kind`: The value must be one of capability, preference.'],
  ['gate:\n  reviews: 3', 2, '`reviews`: The value must be true or false.'],
  ['gate:\n  min_score: 9', 2, '`min_score`: The value must be 5 or less.'],
  ['scripts:\n  timeout: 0', 2, '`timeout`: The value must be more than 0.'],
  ['targets:\n  - model: a', 2, '`agent`: The value must be one of '],
  ['rubric: 3', 1, '`rubric`: List up to '],
])('the settings %j are reported in our own words', (text, line, message) => {
  const { problems } = worded(readSettings(tempSkill({ 'skillwalk.yaml': text }), null))
  expect(problems).toEqual([{ file: 'skillwalk.yaml', line, message: expect.stringContaining(message) }])
})
