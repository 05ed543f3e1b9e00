import Ajv from 'ajv'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { differingFields, fieldsOf } from '../../../src/domain/judge/case-fields'
import { caseKey } from '../../../src/domain/model/case'
import { exportCases } from '../../../src/engine/cases/export'
import { editable, readFiles } from '../../support/cases.js'
import { ROOT } from '../../support/sandbox.js'
import { worded } from '../../support/words.js'

const OWN = `- id: trip
  turns:
    - request: Plan a trip. # short on purpose
      expected:
        should_trigger: true
        contains: port
    # The user answers.
    - request: 青岛
      expected:
        file_exists: plan.md
  answers:
    Which day: Friday
  user:
    brief: You sail alone.
    max_turns: 4
  contains: done
`
const only = (files) => readFiles(files).cases[0]
const asked = ({ prompt, followUps, expectations }) => [
  [prompt, ...(followUps ?? [])],
  expectations.map(({ turn = 'all', kind, value }) => `${turn} ${kind} ${value}`),
]

test('turns, answers and a user are read, and each is part of the key', () => {
  const { cases, problems } = readFiles({ 'cases.yaml': OWN })
  expect([problems, asked(cases[0])]).toEqual([
    [],
    [
      ['Plan a trip.', '青岛'],
      ['1 contains port', '2 file_exists plan.md', 'all contains done'],
    ],
  ])
  expect(cases[0]).toMatchObject({
    answers: [{ question: 'Which day', answer: 'Friday' }],
    user: { brief: 'You sail alone.', maxTurns: 4 },
  })
  expect(cases[0].isAssumed).toBeUndefined()
  const edits = [
    ['Friday', 'Monday'],
    ['alone', 'together'],
    ['turns: 4', 'turns: 5'],
  ]
  const moved = { ...cases[0], expectations: cases[0].expectations.map((each) => ({ ...each, turn: 1 })) }
  const keys = [cases[0], moved, ...edits.map((edit) => only({ 'cases.yaml': OWN.replace(...edit) }))].map(caseKey)
  expect(new Set(keys).size).toBe(5)
})

test('turns that expect nothing are the same case as follow-ups', () => {
  const [turns, followUps] = ['- turns: [A, {request: B}]', '- {prompt: A, follow_ups: [B]}']
  expect(caseKey(only({ 'cases.yaml': turns }))).toBe(caseKey(only({ 'cases.yaml': followUps })))
})

test.each([
  ['turns: 3', '`turns` must be a list'],
  ['turns: [{request: A}, {expected: {contains: x}}]', '`turns` must be a list'],
  ['{turns: [A, B], follow_ups: [C]}', 'both `turns` and `follow_ups`'],
  ['{prompt: A, answers: Dover}', '`answers` must give'],
  ['{prompt: A, answers: [{question: Port, anser: Dover}]}', '`answers` must give'],
  ['{prompt: A, user: Ann}', '`user` needs a `brief`'],
  ['{turns: [A, B], user: {brief: x, max_turns: 2}}', 'from 3 to 50'],
])('%s is reported, and not run in part', (text, message) => {
  const { cases, problems } = readFiles({ 'cases.yaml': `- ${text}` })
  expect([cases, problems.map((each) => each.message)]).toEqual([[], [expect.stringContaining(message)]])
})

test.each([
  ['{request: B, expected: {contians: x}}', 'contains'],
  ['{request: B, timeout: 3}', 'belongs to the whole case'],
])('the turn %s is reported', (turn, message) => {
  expect(readFiles({ 'cases.yaml': `- turns: [A, ${turn}]` }).problems[0].message).toContain(message)
})

test('other tools’ conversations read the same, and their other uses of these keys do not', () => {
  const [chat, waza, skillUp, quiz] = readFiles({
    'evals/evals.json': JSON.stringify([
      {
        messages: [
          { role: 'user', content: 'A', assert: [{ type: 'icontains', value: 'port' }] },
          { role: 'user', content: 'B', expected_output: 'Gives a time' },
        ],
      },
      {
        inputs: { prompt: 'C', follow_up_prompts: ['D'] },
        checkpoints: [{ after_turn: 1, graders: [{ type: 'icontains', value: 'day' }] }],
      },
      { input: { prompt: 'E' }, user_simulator: { scenario: 'You sail.' } },
      { prompt: 'F', answers: ['the moon'], user: 'Ann', turns: 3 },
    ]),
  }).cases
  expect([chat, waza].map(asked)).toEqual([
    [
      ['A', 'B'],
      ['1 contains port', '2 checklist Gives a time'],
    ],
    [['C', 'D'], ['1 contains day']],
  ])
  expect([skillUp.user, quiz.user, quiz.answers]).toEqual([{ brief: 'You sail.', maxTurns: 8 }, undefined, undefined])
})

test('an edit changes only its own lines', () => {
  const skill = editable({ 'cases.yaml': OWN })
  const [{ expectations }] = skill.read().cases
  skill.change(0, {
    prompt: 'Plan a voyage.',
    expectations: expectations.with(0, { ...expectations[0], value: 'day' }),
  })
  expect(skill.text()).toBe(OWN.replace('a trip', 'a voyage').replace('contains: port', 'contains:\n          - day'))
  skill.change(0, { followUps: ['青岛', 'Thanks.'], answers: [], user: null })
  expect(parse(skill.text())[0].turns.at(-1)).toEqual({ request: 'Thanks.' })
  expect(skill.text()).not.toMatch(/answers:|user:/)
  skill.change(0, { followUps: [], expectations: [] })
  expect(asked(skill.read().cases[0])).toEqual([['Plan a voyage.'], []])
})

test.each([
  ['cases.yaml', '- prompt: A\n  follow_ups: [B]\n'],
  ['cases.yaml', '- prompt: A\n  turns:\n    - request: B\n'],
  ['evals/evals.json', '{"evals": [{"prompt": "A", "follow_ups": ["B"]}]}'],
])('%s takes its first expectation on a turn: %s', (path, text) => {
  const skill = editable({ [path]: text })
  const user = { brief: 'You sail.', maxTurns: 3 }
  skill.change(0, { expectations: [{ kind: 'contains', value: 'x', turn: 1 }], user })
  skill.change(0, { prompt: 'C' })
  const { cases, problems } = skill.read()
  expect([problems, cases[0].source.file, cases[0].user]).toEqual([[], path, user])
  expect(asked(cases[0])).toEqual([['C', 'B'], ['1 contains x']])
})

test('an export keeps the conversation, or says what it loses', () => {
  const { cases } = readFiles({ 'cases.yaml': OWN })
  for (const format of ['evals', 'csv']) {
    const { files, losses } = exportCases(cases, 'tides', format)
    const [[name, text]] = Object.entries(files)
    expect([losses, differingFields(fieldsOf(only({ [`evals/${name}`]: text })), fieldsOf(cases[0]))]).toEqual([[], []])
  }
  const { files, losses } = worded(exportCases(cases, 'tides', 'plugin-eval'))
  expect(losses.join()).toMatch(/follow-ups.*answers.*simulated users.*single turns/)
  expect(Object.values(files).join()).not.toContain('plan.md')
})

test('the manual’s examples are valid, to the schema and to the reader', () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8')
  const schema = JSON.parse(read('resources/schemas/cases.schema.json'))
  const validate = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(schema)
  const examples = [...read('docs/conversations.md').matchAll(/```yaml\n([^]*?)```/g)].map(([, text]) => text)
  const results = examples.map((text) => [validate(parse(text)), readFiles({ 'cases.yaml': text }).problems])
  expect(results).toEqual(Array(3).fill([true, []]))
})
