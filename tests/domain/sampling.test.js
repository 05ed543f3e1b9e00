import { describe, expect, test } from 'vitest'
import { DEFAULT_SAMPLING } from '../../src/domain/model/plan'
import { estimateOf } from '../../src/domain/model/statistics'
import { agentReports } from '../../src/domain/results/agent-report'
import { compareWithBaseline } from '../../src/domain/results/baseline'
import { countsOf } from '../../src/domain/results/figures'
import { remarksOn } from '../../src/domain/results/remarks'
import { sampleOf } from '../../src/domain/results/sample'
import { cellIn, endsAtLoad, missedSlots, openSlots, slotsOf } from '../../src/domain/results/sampling'
import { staleCases } from '../../src/domain/results/staleness'
import { sampledVerdict } from '../../src/domain/results/tally'
import { cellLabel, cellMarks, cellReasons } from '../../src/messages/cell'
import { baselineAdvice } from '../../src/messages/sampling'
import {
  attemptOf,
  caseOf,
  end,
  evidenceOf,
  failed,
  load,
  planOf,
  reply,
  reviewOf,
  REVISION,
} from '../support/evidence.js'

const CLAUDE = { agent: 'claude', model: null }
const POSITIVE = caseOf('trigger')
const NEGATIVE = caseOf('no-trigger', {}, 'Why tides?')
const ANSWERED = caseOf('trigger', { contains: '10:42' }, 'When?')
const [HIT, MISS, CRASH] = [[load(), end], [end], [failed()]]
const usage = { type: 'usage', inputTokens: 90, outputTokens: 10 }
const cost = { type: 'cost', usd: 0.02 }

/** Each attempt is its events, or { events, ...fields }. */
const samples = (snapshot, ...attempts) =>
  attempts.map((given, index) => {
    const { events, score, ms = 0, ...fields } = Array.isArray(given) ? { events: given } : given
    return attemptOf(snapshot, events, {
      ...{ mode: 'headless', sample: index + 1, ...fields },
      // A score alone, with no verdict.
      reviews: score ? [reviewOf({ score, verdict: 'blocked', isChosen: false })] : [],
      evidence: evidenceOf(events).map((event) => ({ ...event, at: ms })),
    })
  })
function samplingOf(cases, made, { skillKind = null, ...choice } = {}) {
  const run = {
    id: 'run',
    skillName: 'tides',
    plan: planOf({ skillKind, sampling: { ...DEFAULT_SAMPLING, ...choice } }),
  }
  return { ...run, revision: REVISION, halts: [], cases, samples: made.flat().map((each) => sampleOf(each, run)) }
}
const figuresOf = (sampling) => agentReports(sampling)[0].figures

test.each([
  [2, 1, 3, 'pass'],
  [2, 0, 3, 'pass'],
  [1, 2, 3, 'fail'],
  [0, 2, 3, 'fail'],
  [1, 1, 3, 'not-measured'],
  [1, 0, 3, 'not-measured'],
  [4, 1, 5, 'pass'],
  [3, 2, 5, 'fail'],
  [3, 1, 5, 'not-measured'],
  [1, 1, 2, 'fail'],
  [0, 0, 1, 'not-measured'],
])('%i passes and %i fails of %i samples: %s', (passed, failures, requested, verdict) => {
  expect(sampledVerdict({ passed, failed: failures }, requested)).toBe(verdict)
})

// From Newcombe, Statistics in Medicine 17 (1998), table II.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('the Wilson interval of %i cases in %i, however often each ran', (count, of, low, high) => {
  for (const samples of [1, 20]) {
    const cases = Array.from({ length: of }, (_, index) => ({ count: index < count ? samples : 0, of: samples }))
    expect(estimateOf(cases).interval).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)])
  }
})

test('a cell names why it has no verdict, and who took its prompt', () => {
  const other = [load('other-skill'), load(), end]
  const sampling = samplingOf([POSITIVE], [samples(POSITIVE, other, MISS, [failed('rate-limit')])])
  const cell = cellIn(sampling, POSITIVE, CLAUDE)
  expect(cell).toMatchObject({ state: 'not-measured', isFlaky: true, precededBy: ['other'] })
  expect([cellLabel(cell), cellMarks(cell)]).toEqual(['rate limit', ['flaky', expect.stringContaining('other')]])
})

test('a boundary case that is met with no load says why it is not measured', () => {
  const boundary = caseOf('unspecified', { contains: 'No' })
  const sampling = samplingOf([boundary], [samples(boundary, [reply('No.'), end])], { samples: 1 })
  const cell = cellIn(sampling, boundary, CLAUDE)
  expect([cell.state, cellReasons(cell)]).toEqual(['not-measured', [expect.stringContaining('did not load')]])
  expect([cellLabel(cell), figuresOf(sampling).notMeasured]).toEqual(['not loaded', 1])
})

test('rates leave out what was not measured, a prompt that names the skill, and all but tests', () => {
  const named = caseOf('trigger', {}, '/tides now')
  const made = [
    samples(POSITIVE, HIT, MISS, CRASH),
    samples(POSITIVE, { events: HIT, purpose: 'explicit' }),
    samples(NEGATIVE, HIT, CRASH, CRASH),
    samples(named, HIT),
  ]
  expect(figuresOf(samplingOf([POSITIVE, NEGATIVE, named], made))).toMatchObject({
    passRate: { count: 2, of: 4 },
    triggerRate: { count: 1, of: 2, interval: [expect.closeTo(0.055), expect.closeTo(0.945)] },
    falseTriggerRate: { count: 1, of: 1 },
    notMeasured: 3,
    flaky: [POSITIVE.id],
  })
})

test('means are over whole turns, and the suggested time-out is 1.5 times the slowest', () => {
  const made = samples(
    POSITIVE,
    { events: [load(), reply('潮汐'), usage, cost, end], ms: 2000 },
    { events: [reply('four'), end], ms: 7000 },
    { events: [load(), usage, failed('ended-at-load')], ms: 100 },
  )
  expect(figuresOf(samplingOf([POSITIVE], [made]))).toMatchObject({
    triggerRate: { count: 2, of: 3 },
    turnMs: { mean: 4500, of: 2 },
    replyCharacters: { mean: 3, of: 2 },
    tokens: { mean: 100, of: 1 },
    cost: { mean: 0.02, of: 1 },
    suggestedTimeoutSeconds: 11,
  })
})

test.each([
  ['an attempt that ended at the load', { events: [load(), failed('ended-at-load')] }],
  ['a baseline', { events: MISS, purpose: 'baseline' }],
  ['an attempt that timed out', { events: [failed('timeout')] }],
])('the suggested time-out covers %s, which enters no mean', (_, slow) => {
  const made = samples(POSITIVE, { events: MISS, ms: 1000 }, { ...slow, ms: 6000 }, { events: CRASH, ms: 60_000 })
  expect(figuresOf(samplingOf([POSITIVE], [made]))).toMatchObject({
    turnMs: { mean: 1000 },
    suggestedTimeoutSeconds: 9,
  })
})

test.each([
  ['a priced turn', [usage, cost, end], false],
  ['a rate limit before any reply', [failed('rate-limit')], false],
  ['a model with no price', [usage, end], true],
  ['a time-out', [failed('timeout')], true],
  ['a crash after the last report', [usage, cost, usage, failed()], true],
  ['an end at the load', [usage, load(), failed('ended-at-load')], true],
])('whether %s leaves cost unreported', (_, events, hasUnreportedCost) => {
  expect(samplingOf([POSITIVE], [samples(POSITIVE, events)]).samples).toMatchObject([{ hasUnreportedCost }])
})

test('a load in an attempt that was cut off, and is made again, is in no rate', () => {
  const cutOff = { ...failed('cancelled'), failure: { ...failed('cancelled').failure, isCutOff: true } }
  const { samples: made } = samplingOf([POSITIVE], [samples(POSITIVE, [load(), cutOff], [reply('No.'), end])])
  expect(countsOf(made)).toMatchObject({ loadRate: { count: 0, of: 1 }, triggerRate: { count: 0, of: 1 } })
})

test('a retry is for what measured nothing, and a resume for what was cut off or never made', () => {
  const made = samples(POSITIVE, MISS, CRASH, [failed('cancelled')])
  const { unmade, unmeasured } = openSlots(samplingOf([POSITIVE], [made], { samples: 4 }))
  expect([unmade, unmeasured].map((slots) => slots.map(({ sample }) => sample))).toEqual([[3, 4], [2]])
  const retried = samplingOf([POSITIVE], [made, samples(POSITIVE, { events: MISS, sample: 2 })])
  expect(cellIn(retried, POSITIVE, CLAUDE)).toMatchObject({ state: 'fail', attempts: { failed: 2 } })
})

test('every case is sent once before any twice, and a negative one gets no baseline', () => {
  const slots = slotsOf([POSITIVE, NEGATIVE], [CLAUDE], { samples: 2, baseline: true, explicit: true })
  expect(slots.map(({ caseId, purpose, sample }) => `${caseId[0]}${sample} ${purpose}`)).toEqual([
    ...['L1 test', 'L1 baseline', 'L1 explicit', 'W1 test'],
    ...['L2 test', 'L2 baseline', 'W2 test'],
  ])
})

test.each([
  ['a bare case', POSITIVE, {}, true],
  ['a negative case', NEGATIVE, { baseline: true }, true],
  ['an expectation', ANSWERED, {}, false],
  ['a boundary case', caseOf('unspecified'), {}, false],
  ['a baseline to compare with', POSITIVE, { baseline: true }, false],
  ['whole turns', POSITIVE, { wholeTurns: true }, false],
  ['a cap on cost', POSITIVE, { maxCost: 1 }, false],
])('ending at the load, with %s', (_, snapshot, choice, ends) => {
  expect(endsAtLoad(snapshot, 'test', { ...DEFAULT_SAMPLING, ...choice })).toBe(ends)
})

test('a run in which nothing loads says so, and crashes alone do not', () => {
  const bare = { type: 'skills-listed', skills: ['tides'], includesStaged: true, told: { hasDescription: false } }
  const kinds = (...made) => remarksOn(samplingOf([POSITIVE], made), CLAUDE)
  expect(kinds(samples(POSITIVE, MISS, MISS))).toEqual(['nothing-loaded'])
  expect(kinds(samples(POSITIVE, [bare, end], HIT))).toEqual(['no-description'])
  expect(kinds(samples(POSITIVE, [bare, ...HIT], CRASH))).toEqual([])
  expect(missedSlots(samplingOf([POSITIVE], [samples(POSITIVE, MISS, MISS)]))).toMatchObject([{ purpose: 'explicit' }])
  const invoked = samples(POSITIVE, ...[CRASH, HIT].map((events) => ({ events, purpose: 'explicit' })))
  expect(missedSlots(samplingOf([POSITIVE], [samples(POSITIVE, MISS), invoked]))).toEqual([])
})

test('an edit to the instructions leaves a negative case current', () => {
  const cases = [POSITIVE, NEGATIVE]
  const after = (change) => [...staleCases(samplingOf(cases, []), { cases, revision: { ...REVISION, ...change } }, {})]
  expect(after({})).toEqual([])
  expect(after({ id: 'r2', instructions: 'i2' })).toEqual([POSITIVE.id])
  expect(after({ id: 'r2', triggering: 't2' })).toEqual([POSITIVE.id, NEGATIVE.id])
})

describe('a baseline', () => {
  const side = (purpose, text, score) => {
    const attempt = { events: [...(purpose === 'test' ? [load()] : []), reply(text), end], purpose, score }
    return samples(ANSWERED, attempt, attempt, attempt)
  }
  test.each([
    ['capability', ['10:42'], ['10:42'], 'equal', true],
    ['preference', ['10:42'], ['10:42'], 'equal', false],
    [null, ['10:42'], ['10:42'], 'equal', false],
    ['capability', ['10:42'], ['noon'], 'better', false],
    ['capability', ['noon'], ['noon'], 'equal', false],
    ['capability', ['10:42', 5], ['10:42', 3], 'better', false],
    ['capability', ['noon', 5], ['10:42', 3], 'mixed', false],
  ])('of a %s skill, %j against %j: %s', (skillKind, ours, theirs, result, suggestsRetiring) => {
    const sampling = samplingOf([ANSWERED], [side('test', ...ours), side('baseline', ...theirs)], { skillKind })
    expect(compareWithBaseline(sampling, CLAUDE)).toMatchObject({ result, suggestsRetiring })
  })

  const [RIGHT, WRONG] = [
    [reply('10:42'), end],
    [reply('noon'), end],
  ]
  /** Each case is its attempts with the skill, and those without. */
  const compared = (...sides) => {
    const cases = sides.map((_, index) => ({ ...ANSWERED, id: `${index}` }))
    const made = sides.flatMap(([ours, theirs], index) => [
      samples(cases[index], ...ours),
      samples(cases[index], ...theirs.map((events) => ({ events, purpose: 'baseline' }))),
    ])
    return compareWithBaseline(samplingOf(cases, made, { skillKind: 'capability', baseline: true }), CLAUDE)
  }

  test('does not win by having more samples of the easy cases', () => {
    const easy = [[[load(), RIGHT], RIGHT, RIGHT], Array(3).fill(RIGHT)]
    const hard = [[RIGHT, WRONG, WRONG].map((events) => [load(), events]), Array(3).fill(WRONG)]
    const comparison = compared(easy, easy, hard)
    expect(baselineAdvice(comparison)).toContain('Each case counts equally')
    expect(comparison).toMatchObject({
      ...{ withSkill: { expectations: { count: 3, of: 5 } }, baseline: { expectations: { count: 6, of: 9 } } },
      ...{ result: 'better', suggestsRetiring: false },
    })
  })

  test.each([
    ['one sample of three', [[RIGHT, CRASH, CRASH]], false],
    ['two samples of three', [[RIGHT, RIGHT, CRASH]], true],
    ['two cases of three', [Array(3).fill(RIGHT), Array(3).fill(RIGHT), []], false],
  ])('measured on %s', (_, baselines, suggestsRetiring) => {
    const comparison = compared(...baselines.map((theirs) => [Array(3).fill([load(), RIGHT]), theirs]))
    expect(comparison).toMatchObject({ result: 'equal', suggestsRetiring })
    expect(baselineAdvice(comparison)).toContain(suggestsRetiring ? 'consider retiring' : 'Too few baseline samples')
  })

  test('that crashed compares nothing', () => {
    const made = [side('test', '10:42'), samples(ANSWERED, { events: CRASH, purpose: 'baseline' })]
    const comparison = compareWithBaseline(samplingOf([ANSWERED], made, { skillKind: 'capability' }), CLAUDE)
    expect(comparison).toMatchObject({ result: 'not-measured', suggestsRetiring: false })
  })
})
