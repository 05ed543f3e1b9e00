import { describe, expect, test } from 'vitest'
import { DEFAULT_SETUP } from '../../src/domain/model/plan'
import { compareRuns } from '../../src/domain/results/comparison'
import { changesLabel, figureChangeText } from '../../src/messages/figures'
import { caseOf } from '../support/evidence.js'
import { BROKE, by, edited, FAIL, HIT, MISS, NO, PASS, sample, walk, YES } from '../support/histories.js'

const worded = (change) => ({ ...change, ...figureChangeText(change) })

test.each([
  [1, 30, 'noise'],
  [5, 30, 'noise'],
  [6, 1, 'up'],
])('%i cases that all improve, with %i samples each: %s', (cases, samples, shift) => {
  const all = Array.from({ length: cases }, (_, index) => caseOf('trigger', {}, `Tide ${index}?`))
  const runOf = (events) => sample(all.map((each) => [each, ...Array(samples).fill(events)]))
  expect(compareRuns(runOf(MISS), runOf(HIT)).figures[1]).toMatchObject({ name: 'triggerRate', shift })
})

test('two runs are compared on the cases that both have', () => {
  const before = sample([
    [YES, HIT, HIT, HIT],
    [NO, MISS, MISS, MISS],
    [caseOf('trigger'), MISS, MISS, MISS],
  ])
  const after = sample(
    [
      [YES, MISS, MISS, HIT],
      [NO, BROKE, BROKE, BROKE],
    ],
    { revision: edited('files'), agent: 'codex' },
  )
  const { cases, changed, unshared, figures } = compareRuns(before, after)
  expect([cases.map(({ kind }) => kind), changed, unshared]).toEqual([['regression', 'unknown'], ['files', 'agent'], 1])
  expect(figures.slice(1, 3).map(worded)).toMatchObject([
    { before: '100% (3 of 3)', shift: 'noise' },
    { after: 'n/a', shift: null },
  ])
})

describe('a comparison', () => {
  const OTHER = caseOf('trigger', {}, 'Port?')
  const times = (count, events) => Array(count).fill(events)
  const figure = (name, before, after) =>
    compareRuns(before, after)
      .figures.map(worded)
      .find((each) => each.name === name)
  const withAttempts = (run, change) => ({
    ...run,
    cases: run.cases.map((entry) => ({ ...entry, attempts: entry.attempts.map((each) => ({ ...each, ...change })) })),
  })

  test.each([
    ['none', 0, { after: '100% (20 of 20)', shift: 'same' }],
    ['one', 1, { after: '50% (20 of 40)', shift: 'same' }],
  ])('finds no drop where a case that always misses had %s of its samples measured', (_, measured, expected) => {
    const run = (hard) =>
      sample(
        [
          [YES, ...times(20, HIT)],
          [OTHER, ...hard],
        ],
        { samples: 20 },
      )
    const before = run([...times(measured, MISS), ...times(20 - measured, BROKE)])
    expect(figure('Trigger rate', before, run(times(20, MISS)))).toMatchObject(expected)
  })

  test('does not call a run that measured nothing a clean one', () => {
    const comparison = compareRuns(sample([[YES, ...times(3, HIT)]]), sample([[YES, ...times(3, BROKE)]]))
    expect(changesLabel(comparison)).toBe('0 regressions, 0 fixes, 1 not known')
  })

  test('takes a walkthrough’s pass rate from its tester', () => {
    expect(figure('Pass rate', walk([[YES, by(HIT, PASS)]]), walk([[YES, by(HIT, FAIL)]])).after).toBe('0% (0 of 1)')
  })

  test('leaves out the score of a sample that was made without the skill', () => {
    const scored = (events, score) => by(events, { ...PASS, score })
    const run = sample([[YES, scored(HIT, 5), scored(MISS, 1)]])
    expect(figure('Mean score', run, run).after).toBe('5.0 (of 1)')
  })

  test('names an edited neighbour, another rubric and another tester', () => {
    const run = (revisionId, review) =>
      withAttempts(walk([[YES, by(HIT, { ...PASS, score: 4, ...review })]]), {
        setup: {
          ...DEFAULT_SETUP,
          userSkills: [],
          mcpServers: [],
          notHidden: [],
          neighbours: [{ name: 'moon', revisionId }],
        },
      })
    const scoring = { rubric: [{ name: 'Order', about: '', anchors: [] }], scores: [4] }
    expect(compareRuns(run('a'), run('b', { scoring, tester: 'colleague' })).changed).toEqual([
      'setup',
      'rubric',
      'tester',
    ])
  })
})

test('a candidate is compared on triggering alone, though the current cases expect more', () => {
  const strict = caseOf('trigger', { contains: 'GMT' }, YES.prompt)
  const current = sample([[strict, MISS, MISS, MISS]])
  const candidate = sample([[YES, HIT, HIT, HIT]], { candidate: 'Better.', revision: edited('triggering') })
  expect(changesLabel(compareRuns(current, candidate))).toBe('0 regressions, 1 fix')
  expect(changesLabel(compareRuns(candidate, current))).toBe('1 regression, 0 fixes')
})
