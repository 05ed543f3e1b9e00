// Files that other tools own, and YAML that shares values: an edit changes what it names, and no more.
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fieldsOf } from '../../../src/domain/judge/case-fields'
import { readCasesWhole } from '../../../src/engine/cases'
import { exportCases, writeCaseFolders } from '../../../src/engine/cases/export'
import { editable } from '../../support/cases.js'
import { worded } from '../../support/words.js'

const written = (skill, format) => worded(exportCases(readCasesWhole(skill.folder, 'tides').cases, 'tides', format))
const filesOf = (skill) => globSync('evals/**/*.md', { cwd: skill.folder }).sort()
const checklist = (...values) => ({ expectations: values.map((value) => ({ kind: 'checklist', value })) })

describe('beside the case folders that were written out of it', () => {
  test.each([
    { prompt: 'High water?' },
    { expectedResult: 'A height' },
    { expectedResult: '' },
    { expect: 'no-trigger' },
    checklist('Is long'),
    checklist(),
    { prompt: 'High water?', expectedResult: 'A height', followUps: ['And then?'], ...checklist('Is long') },
  ])('a case of evals.json takes %j, and no file goes', (change) => {
    const evals = [{ id: 3, prompt: 'Low water?', expected_output: 'A time', expectations: ['Is short'] }]
    const skill = editable({ 'evals/evals.json': JSON.stringify({ evals }) })
    writeCaseFolders(written(skill, 'plugin-eval'), join(skill.folder, 'evals'))
    const [files, [before]] = [filesOf(skill), skill.read().cases]
    skill.change(0, change)
    const { cases, problems } = skill.read()
    expect(cases).toMatchObject([
      { id: '3', source: { file: 'evals/evals.json' }, also: [{ file: 'evals/3/prompt.md' }] },
    ])
    expect(fieldsOf(cases[0])).toEqual({ ...fieldsOf(before), ...change })
    expect([filesOf(skill), problems.filter(({ isNote }) => !isNote)]).toEqual([files, []])
  })
})

test('a case that outgrows its folder is saved to cases.yaml when asked, and the folder stays', () => {
  const skill = editable({
    'evals/low/prompt.md': 'A\n',
    'evals/low/graders/short.md': '---\ntype: llm\n---\nIs short\n',
  })
  const change = { prompt: 'B', ...checklist('Is long') }
  expect(() => skill.change(0, change)).toThrow('cannot store this change')
  skill.change(0, change, true)
  expect(skill.read().cases).toMatchObject([{ id: 'low', ...change, source: { file: 'cases.yaml' } }])
  expect(filesOf(skill)).toHaveLength(2)
})

describe('other tools’ keys', () => {
  const evals = [
    {
      ...{ id: 1, prompt: 'A', name: 'First', description: 'More', weight: 2, meta: { by: ['Ann'] } },
      assertions: [{ text: 'Is short', pattern: '^.{9}$' }],
    },
  ]
  const FILES = {
    'evals/evals.json': JSON.stringify({ skill_name: 'tides', version: 2, evals }),
    'evals/prompts.csv': 'prompt,trace\nB,on',
    'evals/c/prompt.md': '---\nmax_turns: 3\n---\nC',
  }
  const named = ({ losses }) => losses.flatMap((loss) => /`(.*)`/.exec(loss)?.[1] ?? []).sort()
  const NO_PLACE = ['assertions[].pattern', 'description', 'max_turns', 'version']

  test('are kept in evals.json and CSV, or named where they have no place', () => {
    const [json, csv] = ['evals', 'csv'].map((format) => written(editable(FILES), format))
    expect(JSON.parse(json.files['evals.json']).evals).toMatchObject([
      { weight: 2, meta: { by: ['Ann'] } },
      { trace: 'on' },
      {},
    ])
    expect(csv.files['tides.prompts.csv']).toMatch(
      /,weight,meta,trace\r\n.*,2,"\{""by"":\[""Ann""\]\}",\r\n.*,,,on\r\n/,
    )
    expect([named(json), named(csv)]).toEqual([NO_PLACE, NO_PLACE])
  })

  test.each(['triggers', 'plugin-eval'])('are all named in %s', (format) => {
    expect(named(written(editable(FILES), format))).toEqual([...NO_PLACE, 'meta', 'trace', 'weight'].sort())
  })
})

describe('YAML that shares values', () => {
  const YAML = `- prompt: &ask Low water? # first
  tags: &tags [smoke, 1.10]
  should_trigger: &yes true
  expected: &usual
    contains: [GMT]
- id: second
  prompt: *ask
  tags: *tags # shared
  should_trigger: *yes
  expected: *usual
- {prompt: Third, tags: *tags}
`
  const CHANGES = [
    { prompt: 'High water?' },
    { tags: ['smoke', '1.10', 'slow'] },
    { tags: [] },
    { expect: 'unspecified' },
    { expectations: [{ kind: 'contains', value: 'UTC' }] },
    {
      expectations: [
        { kind: 'contains', value: 'GMT' },
        { kind: 'checklist', value: 'Is short' },
      ],
    },
    { expectations: [] },
  ]

  test.each([0, 1].flatMap((index) => CHANGES.map((change) => [index, change])))(
    'case %i alone takes %j',
    (index, change) => {
      const skill = editable({ 'cases.yaml': YAML })
      const before = skill.read().cases.map(fieldsOf)
      skill.change(index, change)
      expect(skill.read().cases.map(fieldsOf)).toEqual(before.with(index, { ...before[index], ...change }))
      expect(skill.text()).toContain('# first')
    },
  )

  test('only the alias that is edited is written out', () => {
    const skill = editable({ 'cases.yaml': YAML })
    skill.change(1, { tags: ['smoke', '1.10', 'slow'] })
    expect(skill.text()).toBe(YAML.replace('*tags #', '["smoke", 1.10, "slow"] #'))
  })

  test('the case that holds the anchors can be relabelled, moved and deleted', () => {
    const after = (act) => {
      const skill = editable({ 'cases.yaml': YAML })
      act(skill)
      return skill.read().cases.map(fieldsOf)
    }
    const [first, second, third] = after(() => {})
    expect(after((skill) => skill.relabel('no-trigger', [0]))).toEqual([
      { ...first, expect: 'no-trigger' },
      second,
      third,
    ])
    expect(after((skill) => skill.move(0, 2))).toEqual([second, third, first])
    expect(after((skill) => skill.move(2, 0))).toEqual([third, first, second])
    expect(after((skill) => skill.remove(0))).toEqual([second, third])
  })
})

test('a grader’s pattern that is not valid is reported with its remedy', () => {
  const skill = editable({
    'evals/low/prompt.md': 'A',
    'evals/low/graders/a.md': '---\ntype: tool_used\ntool: Skill\ninput_match: "("\n---\n',
  })
  expect(skill.read().problems).toMatchObject([
    { message: expect.stringMatching(/`input_match` cannot be used: .*Correct that/) },
  ])
})
