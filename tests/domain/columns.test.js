import { describe, expect, test } from 'vitest'
import { DEFAULT_SAMPLING } from '../../src/domain/model/plan'
import { keyed, targetsOf } from '../../src/domain/model/target'
import { agentReports } from '../../src/domain/results/agent-report'
import { cheapestOf } from '../../src/domain/results/cheapest'
import { compareRuns } from '../../src/domain/results/comparison'
import { resultsOf } from '../../src/domain/results/results'
import { cellIn, openSlots, samplingOf } from '../../src/domain/results/sampling'
import { cheapestLine, wordedCheapest } from '../../src/messages/cheapest'
import { attemptOf, caseOf, end, failed, load, planOf, runOf } from '../support/evidence.js'

const [HIGH, LOW] = ['High?', 'Low?'].map((prompt) => caseOf('trigger', {}, prompt))
const MOON = caseOf('no-trigger', {}, 'Moon?')
const usage = { type: 'usage', inputTokens: 90, outputTokens: 10 }
const costing = (usd) => (usd === null ? [usage] : [usage, { type: 'cost', usd }])
const hit = (usd) => [load(), ...costing(usd), end]
const miss = (usd) => [...costing(usd), end]
const STOPPED = [load(), failed('ended-at-load')]

/** `columns` has, by model, each case's samples. Every attempt reports the same model, as two aliases of one would. */
function runWith(cases, columns, choice) {
  const agents = Object.keys(columns).map((model) => ({ agent: 'claude', model, effort: null }))
  const entries = cases.map((snapshot, index) => ({
    ...{ case: snapshot, progress: 'pending' },
    attempts: Object.entries(columns).flatMap(([askedModel, byCase]) =>
      byCase[index].map((events, at) =>
        attemptOf(snapshot, events, { mode: 'headless', sample: at + 1, askedModel, model: 'reported' }),
      ),
    ),
  }))
  const sampling = { ...DEFAULT_SAMPLING, samples: 1, wholeTurns: true, ...choice }
  return { ...runOf(entries), kind: 'sampling', plan: planOf({ agents, sampling }) }
}

test('two models of one agent keep their own cells, figures and open slots', () => {
  const sampling = samplingOf(runWith([HIGH, LOW], { a: [[hit(1)], []], b: [[miss(2)], [[failed()]]] }))
  expect(sampling.plan.agents.map((column) => cellIn(sampling, HIGH, column).state)).toEqual(['pass', 'fail'])
  expect(agentReports(sampling)).toMatchObject([
    { model: 'a', figures: { triggerRate: { count: 1, of: 1 }, totalCost: 1 }, remarks: [] },
    { model: 'b', figures: { triggerRate: { count: 0, of: 1 }, totalCost: 2 }, remarks: ['nothing-loaded'] },
  ])
  expect(openSlots(sampling)).toMatchObject({
    unmade: [{ caseId: LOW.id, target: { model: 'a' } }],
    unmeasured: [{ caseId: LOW.id, target: { model: 'b' } }],
  })
})

test('two names for a declared model do not add up to a pass that neither reached', () => {
  const stateWith = (columns) => {
    const { cases, revision, samples, plan } = samplingOf(runWith([HIGH], columns, { samples: 3 }))
    const targets = [keyed({ ...targetsOf(plan)[0], model: 'reported' })]
    const policy = { targets, agents: [], reviews: false, files: {} }
    return resultsOf({ cases, revision, digests: samples, policy }).cases[0].state
  }
  const once = [[hit(1), [failed()], [failed()]]]
  expect(stateWith({ a: once, b: once })).toBe('not-measured')
  expect(stateWith({ a: once, b: [[hit(1), hit(1), [failed()]]] })).toBe('pass')
})

test('a comparison pairs each model with itself, in whatever order they were given', () => {
  const before = runWith([HIGH], { a: [[hit(1)]], b: [[miss(1)]] })
  const changes = (columns) => compareRuns(before, runWith([HIGH], columns))
  expect(changes({ b: [[miss(1)]], a: [[hit(1)]] })).toMatchObject({ cases: [], shared: 2 })
  expect(changes({ a: [[miss(1)]] })).toMatchObject({ cases: [{ model: 'a', kind: 'regression' }], unshared: 1 })
  expect(changes({ c: [[miss(1)]] })).toMatchObject({ cases: [], shared: 0 })
})

describe('the cheapest target', () => {
  const cheapest = (...given) => cheapestOf([samplingOf(runWith(...given))])

  test.each([
    [
      'a cheaper one that fails a case is passed over',
      [[HIGH, LOW], { dear: [[hit(3)], [hit(3)]], fair: [[hit(1)], [hit(2)]], poor: [[hit(0.1)], [miss(0.1)]] }],
      { status: 'cheapest', model: 'fair', cost: 3, compared: 2, passing: [{ model: 'fair' }, { cost: 6 }] },
      /^Claude Code \(fair\) is the cheapest of the 2 .* \$3.00 .* Next is Claude Code \(dear\), at \$6.00\.$/,
    ],
    [
      'one that reports only tokens is not free, and leaves the answer unknown',
      [[HIGH], { tokens: [[hit(null)]], dear: [[hit(3)]], fair: [[hit(1)]] }],
      { status: 'unknown', cause: 'no-cost', model: null, passing: [{ cost: 1 }, { cost: 3 }, { cost: null }] },
      /not known which.* reported for Claude Code \(tokens\)\..* Of the others, Claude Code \(fair\) costs least/,
    ],
    [
      'a cost that covers a part of the turn is no cost',
      [[HIGH], { part: [[[load(), ...costing(0.1), usage, end]]], fair: [[hit(1)]] }],
      { status: 'unknown', cause: 'no-cost' },
      /reported for Claude Code \(part\)\./,
    ],
    [
      'more samples, the later of which are cached, do not make one cheaper',
      [[HIGH], { two: [[hit(4), hit(1)]], three: [[hit(4), hit(2), hit(0.1)]] }, { samples: 3 }],
      { status: 'cheapest', model: 'two', passing: [{ cost: 2.5 }, { cost: 3 }] },
      /Next is/,
    ],
    [
      'a case that stops at the load is left out on every side',
      [[HIGH, MOON], { a: [[hit(9)], [miss(1)]], b: [[STOPPED], [miss(2)]] }, { wholeTurns: false }],
      { status: 'cheapest', model: 'a', cost: 1, compared: 1, cases: 2 },
      /judging by 1 of the 2 cases\..*--whole-turns/,
    ],
    [
      'with every attempt stopped at the load it is unknown',
      [[HIGH], { a: [[STOPPED]], b: [[STOPPED]] }, { wholeTurns: false }],
      { status: 'unknown', cause: 'ended-at-load' },
      /--whole-turns/,
    ],
    [
      'one that was not measured has not passed, and is named',
      [[HIGH], { a: [[hit(null)]], b: [[[failed()]]] }],
      { status: 'only', model: 'a', cost: null, undecided: [{ model: 'b' }] },
      /only configuration known to pass .* no verdict yet on Claude Code \(b\)/,
    ],
    [
      'two that cost the same are said to',
      [[HIGH], { a: [[hit(1)]], b: [[hit(1.04)]] }],
      { status: 'cheapest', model: 'a' },
      /Within 5% of that: Claude Code \(b\)/,
    ],
    [
      'none passes',
      [[HIGH], { a: [[miss(1)]], b: [[miss(1)]] }],
      { status: 'none', model: null, passing: [] },
      /^No configuration passes every case in this run\.$/,
    ],
  ])('%s', (_, given, json, text) => {
    expect(wordedCheapest(cheapest(...given))).toMatchObject(json)
    expect(cheapestLine(cheapest(...given))).toMatch(text)
  })

  test('there is none to choose with one target, or with cases that ask for nothing', () => {
    expect(cheapest([HIGH], { a: [[hit(1)]] })).toBeNull()
    expect(cheapest([caseOf('unspecified')], { a: [[hit(1)]], b: [[hit(2)]] })).toBeNull()
  })

  test('it spans runs and skills, but only with the same cases on every target', () => {
    const on = (model, snapshot, events) => samplingOf(runWith([snapshot], { [model]: [[events]] }))
    const first = [on('a', HIGH, hit(1)), on('b', HIGH, hit(2))]
    expect(wordedCheapest(cheapestOf(first))).toMatchObject({ status: 'cheapest', model: 'a' })
    const second = [on('a', HIGH, miss(1)), on('b', HIGH, hit(2))]
    expect(wordedCheapest(cheapestOf(first, second))).toMatchObject({ status: 'only', model: 'b', cost: 4, cases: 2 })
    expect(cheapestOf([first[0], on('b', LOW, hit(2))])).toMatchObject({ status: 'unknown', cause: 'different-cases' })
  })
})
