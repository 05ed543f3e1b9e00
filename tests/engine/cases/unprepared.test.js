import { expect, test } from 'vitest'
import { judge } from '../../../src/domain/judge/judgement'
import { detailText } from '../../../src/messages/expectation'
import { editable, readFiles } from '../../support/cases.js'
import { end, evidenceOf, load, reply } from '../../support/evidence.js'

const PROMPT = 'prompt: Read the tide table'

test.each([
  ['setup', { 'evals/eval.yaml': `scenarios:\n  - ${PROMPT}\n    setup: {copy_test_files: true}` }],
  ['environment', { 'evals/eval.yaml': `environment: {files: [a.csv]}\nscenarios:\n  - ${PROMPT}` }],
  ['mocks', { 'evals/eval.yaml': `defaults: {mocks: [tides]}\ntests:\n  - ${PROMPT}` }],
  ['setup', { 'evals/prompts.csv': 'prompt,setup\nRead the tide table,touch a.csv\n' }],
  ['scaffold_script', { 'evals/low/case.yaml': `${PROMPT}\ncontext: {scaffold_script: a.sh}` }],
])('a case that asks for `%s` says so once', (key, files) => {
  expect(readFiles(files)).toMatchObject({
    cases: [{ unprepared: [key] }],
    problems: [{ isNote: true, message: expect.stringContaining(`does not prepare what \`${key}\` asks for`) }],
  })
})

test('an empty setup, or another tool’s own settings, ask for nothing', () => {
  const { cases } = readFiles({ 'evals/eval.yaml': `env: {KEY: a}\nscenarios:\n  - ${PROMPT}\n    setup: []` })
  expect(cases.map(({ unprepared }) => unprepared)).toEqual([undefined])
})

test('such a case passes on what it delivered, fails on triggering, and is otherwise not measured', () => {
  const asked = {
    prompt: 'A',
    should_trigger: true,
    contains: ['table', '04:12'],
    not_contains: 'sorry',
    checklist: ['Is right'],
  }
  const [bare, prepared] = readFiles({
    'evals/evals.json': JSON.stringify({
      evals: [
        { ...asked, setup: 'make' },
        { ...asked, prompt: 'B' },
      ],
    }),
  }).cases
  const judged = (each, ...events) =>
    judge(each, evidenceOf([...events, reply('There is no table.'), end]), { ticks: [false] })
  const results = ({ expectations }) => expectations.map(({ result }) => result)

  expect(results(judged(prepared, load()))).toEqual(['pass', 'fail', 'pass', 'fail'])
  const judgement = judged(bare, load())
  expect(results(judgement)).toEqual(['pass', 'not-measured', 'not-measured', 'not-measured'])
  expect(judgement).toMatchObject({ triggering: 'pass', result: 'not-measured' })
  expect(detailText(judgement.expectations[1].detail)).toContain('did not prepare what the case asks for (setup)')
  expect(judged(bare)).toMatchObject({ triggering: 'fail', result: 'fail' })
})

test('files that are written in a case are not looked for, and outlast an edit of its fixtures', () => {
  const files = [{ path: 'port.txt', content: 'Hull' }]
  const skill = editable({ 'evals/evals.json': JSON.stringify([{ prompt: 'Low water?', files }]), 'tests/a.txt': '' })
  expect(skill.read()).toMatchObject({ cases: [{ unprepared: ['files[].content'] }], problems: [{ isNote: true }] })
  skill.change(0, { fixtures: ['tests/a.txt'] })
  expect(JSON.parse(skill.text())[0].files).toEqual([...files, 'tests/a.txt'])
})
