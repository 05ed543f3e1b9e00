import { expect, test } from 'vitest'
import { namesSkill } from '../../src/domain/model/case'
import { summarise } from '../../src/domain/results/summary'
import { rateLabel } from '../../src/messages/figures'
import { caseOf, denial, end, entryOf, failed, load, REVISION, runOf } from '../support/evidence.js'

const PASS = { verdict: 'pass', score: 4 }
const HIT = [load(), end]

test('rates count every measured attempt, and nothing else', () => {
  const summary = summarise(
    runOf([
      entryOf(caseOf('trigger'), [[end]], [HIT, PASS]),
      entryOf(caseOf('trigger'), [[failed()], { verdict: 'blocked', score: 1 }]),
      entryOf(caseOf('trigger', {}, '/tides now'), [HIT, { ...PASS, score: 5 }]),
      entryOf(caseOf('no-trigger'), [[denial, end], { verdict: 'fail', score: 1 }]),
      entryOf(caseOf('no-trigger'), [[failed()]]),
      entryOf(caseOf('trigger')),
    ]),
  )
  expect(summary).toMatchObject({
    triggerRate: { count: 1, of: 2 },
    falseTriggerRate: { count: 1, of: 1 },
    notMeasured: 2,
    meanScore: { mean: 4.5, of: 2 },
    statuses: { pass: 2, fail: 1, blocked: 1, unreviewed: 1, unvisited: 1 },
  })
})

test('a rate over nothing is n/a', () => {
  expect(rateLabel(summarise(runOf([entryOf(caseOf('no-trigger'), [[failed()]])])).falseTriggerRate)).toBe('n/a')
})

test.each([
  ['the instructions', { id: 'r2', instructions: 'i2' }, { pass: 1, stale: 1 }],
  ['what decides triggering', { id: 'r2', triggering: 't2' }, { pass: 0, stale: 2 }],
])('a change to %s makes results stale', (_, change, statuses) => {
  const cases = [entryOf(caseOf('trigger'), [HIT, PASS]), entryOf(caseOf('no-trigger'), [[end], PASS])]
  expect(summarise(runOf(cases, { ...REVISION, ...change }))).toMatchObject({
    statuses,
    triggerRate: { of: 0 },
    meanScore: { mean: null },
  })
})

test('a change to a case makes its results stale', () => {
  const entry = { ...entryOf(caseOf('trigger'), [HIT, PASS]), case: caseOf('trigger', { contains: 'GMT' }) }
  expect(summarise(runOf([entry])).statuses).toMatchObject({ pass: 0, stale: 1 })
})

test.each([
  ['/tides today', true],
  ['用$tides查一下', true],
  ['Use /tides.', true],
  ['tides today', false],
  ['open /tides/list.txt or a/tides', false],
  ['/tides-pro', false],
])('%j names the skill: %s', (prompt, names) => {
  expect(namesSkill(prompt, 'tides')).toBe(names)
})

test('a case follows its newest attempt, and a failed rerun is not covered by an earlier pass', () => {
  const annotatedLater = entryOf(caseOf('trigger'), [[end], { verdict: 'fail', createdAt: '9' }], [HIT, PASS])
  const rerun = entryOf(caseOf('trigger'), [HIT, PASS], [[end]])
  expect(summarise(runOf([annotatedLater, rerun])).statuses).toMatchObject({ pass: 1, fail: 0, unreviewed: 1 })
})
