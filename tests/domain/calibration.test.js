import { expect, test } from 'vitest'
import { shownRuling } from '../../src/domain/model/ruling'
import { holdsNext, kappaOf, NO_AGREEMENT } from '../../src/domain/results/calibration'
import { digestOf } from '../../src/domain/results/digest'
import { resultsOf } from '../../src/domain/results/results'
import { attemptOf, caseOf, end, load, nextTime, reviewOf, REVISION, runOf } from '../support/evidence.js'

const listed = (prompt, count) => ({
  ...caseOf('trigger', {}, prompt),
  expectations: Array.from({ length: count }, (_, index) => ({ kind: 'checklist', value: `Item ${index}` })),
})
/** `+` is met, `-` is not met, and `?` is undecided. */
const ticksIn = (marks) => [...marks].map((mark) => ({ '+': true, '-': false, '?': null })[mark])
const rulingOf = (marks, extra) => ({
  ...{ id: 'ruling', createdAt: nextTime(), agent: 'claude', model: 'm', askedModel: null, fault: null },
  ...{ hasPassedControls: true, isHeld: false, elsewhere: NO_AGREEMENT },
  items: [...marks].map((mark) => ({ answer: { '+': 'met', '-': 'not-met', '?': 'cannot-tell' }[mark] })),
  ...extra,
})
const ticked = (marks) => reviewOf({ verdict: 'blocked', isChosen: false, ticks: ticksIn(marks) })
const made = (snapshot, rulings, reviews = []) => attemptOf(snapshot, [load(), end], { rulings, reviews })

const TRUTH = '+'.repeat(15) + '-'.repeat(5)
const taught = (model = TRUTH, tester = TRUTH, extra = { isHeld: true }) =>
  made(listed('Taught', model.length), [rulingOf(model, extra)], [ticked(tester)])
const ASKED = listed('Asked', 2)

function results(attempts, extra) {
  const digests = attempts.map((attempt) => digestOf(attempt, runOf([])))
  const policy = { targets: [], agents: [], reviews: false, files: {} }
  const { cases, judges } = resultsOf({ cases: [ASKED], revision: REVISION, digests, policy, ...extra })
  return { ...cases[0].cells[0], judge: judges[0] }
}

test('kappa is that of the textbook, and has no value where everybody says one thing', () => {
  expect(kappaOf({ bothMet: 20, bothNotMet: 15, falsePasses: 5, falseFails: 10 })).toBeCloseTo(0.4)
  expect(kappaOf({ ...NO_AGREEMENT, bothMet: 10, falsePasses: 10 })).toBe(0)
  expect(kappaOf({ ...NO_AGREEMENT, bothMet: 10 })).toBeNull()
})

test.each([
  [null, () => [taught()]],
  ['items', () => [taught(`?${TRUTH.slice(1)}`)]],
  ['kinds', () => [taught('+'.repeat(20), '+'.repeat(20))]],
  ['false-passes', () => [taught(`+${TRUTH.slice(0, -1)}`)]],
  ['agreement', () => [taught(`---${TRUTH.slice(3)}`)]],
  ['failed-controls', () => [taught(), made(listed('Other', 1), [rulingOf('', { fault: 'orders-pass' })])]],
  // The tester saw these answers first.
  ['items', () => [taught(TRUTH, TRUTH, { isHeld: false })]],
])('a judge that lacks %s counts only if that is nothing', (lacks, history) => {
  const { state, byModel, judge } = results([...history(), made(ASKED, [rulingOf('++')])])
  expect([judge.lacks, state, byModel]).toEqual(lacks ? [lacks, 'not-judged', 0] : [null, 'pass', 1])
})

test.each([
  ['a not met', 'fail', () => made(ASKED, [rulingOf('?-')])],
  ['a cannot tell', 'not-judged', () => made(ASKED, [rulingOf('+?')])],
  ['a cannot tell that the tester ticked', 'pass', () => made(ASKED, [rulingOf('+?')], [ticked('?+')])],
  ['a not met that the tester ticked', 'pass', () => made(ASKED, [rulingOf('+-')], [ticked('?+')])],
  ['a met that the tester crossed', 'fail', () => made(ASKED, [rulingOf('++')], [ticked('-?')])],
  ['a tester’s Pass', 'pass', () => made(ASKED, [rulingOf('--')], [reviewOf({ verdict: 'pass' })])],
  ['a tester’s Blocked', 'not-judged', () => made(ASKED, [rulingOf('++')], [reviewOf({ verdict: 'blocked' })])],
  ['held answers', 'not-judged', () => made(ASKED, [rulingOf('++', { isHeld: true })])],
  ['another model', 'not-judged', () => made(ASKED, [rulingOf('++', { model: 'other' })])],
  ['another agent', 'not-judged', () => made(ASKED, [rulingOf('++', { agent: 'codex' })])],
  ['answers with no controls', 'not-judged', () => made(ASKED, [rulingOf('++', { hasPassedControls: false })])],
  ['invalid JSON', 'not-judged', () => made(ASKED, [rulingOf('', { fault: 'bad-answer' })])],
])('beside a calibrated judge, %s gives %s', (_, state, attempt) => {
  expect(results([taught(), attempt()]).state).toBe(state)
})

test('held answers show once every item is ticked, and a later change of mind does not calibrate', () => {
  const rulings = [rulingOf('++', { isHeld: true })]
  const reviews = [ticked('+?'), ticked('+-'), ticked('++')]
  const after = (count) => made(ASKED, rulings, reviews.slice(0, count))
  expect([1, 2].map((count) => shownRuling(after(count)).items.length)).toEqual([0, 2])
  expect(results([after(1)]).judge).toMatchObject({ counts: NO_AGREEMENT, heldItems: 2 })
  expect(results([after(3)]).judge).toMatchObject({
    counts: { bothMet: 1, falsePasses: 1 },
    disagreements: [{ item: 'Item 1', tester: false, model: true }],
  })
})

test('ticks from before the model was asked are blind, but not those that another judge had filled in', () => {
  const [first, review, second] = [rulingOf('++', { model: 'a' }), ticked('++'), rulingOf('++', { model: 'b' })]
  expect(results([made(ASKED, [second], [review])]).judge.agreement.of).toBe(2)
  const digest = digestOf(made(ASKED, [first, second], [review]), runOf([]))
  expect(digest.rulings.flatMap(({ compared }) => compared)).toEqual([])
})

test('a run’s own page goes by the agreement from other runs, and the release check only by what is still stored', () => {
  const attempt = made(ASKED, [rulingOf('++', { elsewhere: { ...NO_AGREEMENT, bothMet: 15, bothNotMet: 5 } })])
  expect([results([attempt], { isOneRun: true }).state, results([attempt]).state]).toEqual(['pass', 'not-judged'])
})

test('one attempt in three is held, until enough are waiting or the judge is calibrated', () => {
  const held = (extra) => [0, 1, 2, 3].filter((judged) => holdsNext({ lacks: 'items', heldItems: 0, judged, ...extra }))
  expect([held(), held({ heldItems: 20 }), held({ lacks: null })]).toEqual([[0, 3], [], []])
})
