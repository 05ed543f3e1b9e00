import { expect, test } from 'vitest'
import { namesSkill } from '../../src/domain/model/case'
import { asidesOf } from '../../src/domain/results/asides'
import { passesNeeded } from '../../src/domain/results/cell'
import { standingIn, summarise } from '../../src/domain/results/summary'
import { rateLabel } from '../../src/messages/figures'
import { attemptOf, bash, caseOf, denial, end, entryOf, failed, load, REVISION, runOf } from '../support/evidence.js'

const PASS = { verdict: 'pass', score: 4 }
const HIT = [load(), end]
const nth = (expect, index) => caseOf(expect, {}, `Prompt ${index}`)
const standingOf = (entry) => standingIn(runOf([entry]), entry)

test('rates count every measured attempt, and nothing else', () => {
  const summary = summarise(
    runOf([
      entryOf(caseOf('trigger'), [[end]], [HIT, PASS]),
      entryOf(nth('trigger', 1), [[failed()], { verdict: 'blocked', score: 1 }]),
      entryOf(caseOf('trigger', {}, '/tides now'), [HIT, { ...PASS, score: 5 }]),
      entryOf(nth('no-trigger', 2), [[denial, end], { verdict: 'fail', score: 1 }]),
      entryOf(nth('no-trigger', 3), [[failed()]]),
      entryOf(nth('trigger', 4)),
    ]),
  )
  expect(summary).toMatchObject({
    triggerRate: { count: 1, of: 2 },
    falseTriggerRate: { count: 1, of: 1 },
    notMeasured: 2,
    meanScore: { mean: 4.5, of: 2 },
    statuses: { pass: 1, fail: 2, blocked: 1, unreviewed: 1, unvisited: 1 },
  })
})

test('a rate over nothing is n/a', () => {
  expect(rateLabel(summarise(runOf([entryOf(caseOf('no-trigger'), [[failed()]])])).falseTriggerRate)).toBe('n/a')
})

test.each([
  ['the instructions', { id: 'r2', instructions: 'i2' }, { pass: 1, stale: 1 }],
  ['what decides triggering', { id: 'r2', triggering: 't2' }, { pass: 0, stale: 2 }],
])('a change to %s makes results stale', (_, change, statuses) => {
  const cases = [entryOf(caseOf('trigger'), [HIT, PASS]), entryOf(nth('no-trigger', 1), [[end], PASS])]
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

test('a fail and then a pass is one of two: it fails, is flaky, and needs one more pass', () => {
  const attempts = [
    [[end], { verdict: 'fail' }],
    [HIT, PASS],
  ]
  const { status, cell } = standingOf(entryOf(caseOf('trigger'), ...attempts))
  expect([status, cell.isFlaky, passesNeeded(cell)]).toEqual(['fail', true, 1])
  expect(cell.attempts).toMatchObject({ passed: 1, failed: 1 })
  expect(standingOf(entryOf(caseOf('trigger'), ...attempts, [HIT, PASS])).status).toBe('pass')
})

test.each([
  ['nobody reviewed', entryOf(caseOf('trigger'), [[end]])],
  ['was skipped', { ...entryOf(caseOf('trigger'), [[end]]), progress: 'skipped' }],
  ['follows a pass', entryOf(caseOf('trigger'), [HIT, PASS], [[end]])],
])('a failure that %s is still a Fail', (_, entry) => {
  expect(standingOf(entry)).toMatchObject({ status: 'fail', isReviewed: false })
})

test.each([
  ['granted', bash('ls')[1]],
  ['refused', bash('ls', { status: 'denied' })[1]],
  ['asked', failed('cancelled')],
])('a permission is said to be %s only if the evidence shows it', (code, after) => {
  const attempt = attemptOf(caseOf('trigger'), [bash('ls')[0], { type: 'permission-asked', tool: 'Bash' }, after])
  expect(asidesOf(attempt)).toEqual([{ code, tool: 'Bash' }])
})
