import * as fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { differingFields, fieldsOf } from '../../../src/domain/judge/case-fields'
import { tidied } from '../../../src/engine/cases/edit'
import { exportCases, writeCaseFolders } from '../../../src/engine/cases/export'
import { caseOf } from '../../../src/engine/cases/format'
import { ANY_FIELDS, anyExpectations, anyText, editable, readFiles } from '../../support/cases.js'
import { worded } from '../../support/words.js'

const { prompt, title, tags, timeout } = ANY_FIELDS
const decided = fc.constantFrom('trigger', 'no-trigger')
const GRADED = [
  'contains',
  'not_contains',
  'matches',
  'not_matches',
  'tool_used',
  'tool_not_used',
  'tool_order',
  'checklist',
]
/** All that each format can hold. */
const HOLDS = {
  evals: ANY_FIELDS,
  csv: ANY_FIELDS,
  triggers: { prompt: prompt.filter((text) => !text.includes('(should fail)')), expect: decided },
  'plugin-eval': {
    prompt,
    expect: ANY_FIELDS.expect,
    title,
    tags,
    timeout,
    expectedResult: fc.constant('It works'),
    expectations: anyExpectations(GRADED),
  },
}

test.each(Object.keys(HOLDS))('%s: write then read returns the same cases', async (format) => {
  const id = format === 'triggers' ? fc.constant(undefined) : fc.option(anyText, { nil: undefined })
  // A boundary case's folder needs something to grade.
  const requiredKeys = ['prompt', 'expect', ...(format === 'plugin-eval' ? ['expectedResult'] : [])]
  const anyCase = fc
    .tuple(fc.record(HOLDS[format], { requiredKeys }), id)
    .map(([fields, id]) => caseOf(tidied(fields), { id, golden: false, source: null }, null))
  const comparator = (a, b) => a.id === b.id || a.prompt === b.prompt
  const property = fc.property(fc.uniqueArray(anyCase, { minLength: 1, maxLength: 4, comparator }), (cases) => {
    const { files, losses } = exportCases(cases, 'tides', format)
    const read = readFiles(Object.fromEntries(Object.entries(files).map(([path, text]) => [`evals/${path}`, text])))
    expect([losses, read.problems, read.cases.length]).toEqual([[], [], cases.length])
    for (const each of cases) {
      const back = read.cases.find(({ id }) => id === each.id)
      expect(differingFields(fieldsOf(back), fieldsOf(each))).toEqual([])
    }
  })
  await fc.assert(property, { seed: 7, numRuns: 200 })
})

const YAML =
  '- {id: a, prompt: "=SUM(A1)", should_trigger: true, answer: "42", follow_ups: [B]}\n- {id: b, prompt: Open, should_trigger: boundary}'

test('what a format cannot hold is reported', () => {
  const { cases } = readFiles({ 'cases.yaml': YAML })
  expect(worded(exportCases(cases, 'tides', 'triggers'))).toEqual({
    files: { 'trigger-evals.json': `${JSON.stringify([{ query: '=SUM(A1)', should_trigger: true }], null, 2)}\n` },
    count: 1,
    losses: [
      expect.stringContaining('follow-ups (1 case)'),
      expect.stringContaining('expectations'),
      expect.stringContaining('boundary cases'),
    ],
  })
  expect(worded(exportCases(cases, 'tides', 'plugin-eval').losses).join()).toMatch(
    /follow-ups.*`answer`.*nothing to grade/,
  )
})

test('a prompt is no formula to a spreadsheet', () => {
  const { files } = exportCases(readFiles({ 'cases.yaml': YAML }).cases, 'tides', 'csv')
  expect(files['tides.prompts.csv']).toContain("\r\na,true,'=SUM(A1),")
})

test('case folders in the skill double no case, and none is written over', () => {
  const skill = editable({ 'cases.yaml': YAML })
  const write = () =>
    worded(writeCaseFolders(exportCases(skill.read().cases, 'tides', 'plugin-eval'), join(skill.folder, 'evals')))
  expect(write().count).toBe(1)
  expect(skill.read()).toMatchObject({
    cases: [{ id: 'a', also: [{ file: 'evals/a/prompt.md' }] }, { id: 'b' }],
    problems: [],
  })
  const before = readFileSync(join(skill.folder, 'evals/a/prompt.md'), 'utf8')
  expect(write()).toMatchObject({
    count: 0,
    losses: expect.arrayContaining([expect.stringContaining('already existed')]),
  })
  expect(skill.text('evals/a/prompt.md')).toBe(before)
})
