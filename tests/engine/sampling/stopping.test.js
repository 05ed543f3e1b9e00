import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { verdictOfRun } from '../../../src/cli/run-verdict'
import { verdictOfGate } from '../../../src/domain/gate/gate'
import { releaseOf } from '../../../src/domain/gate/release'
import { slotKey } from '../../../src/domain/results/digest'
import { sampleOf } from '../../../src/domain/results/sample'
import { openSlots, resultsOfSampling, samplingOf, spareSlots, toSettleIn } from '../../../src/domain/results/sampling'
import { Pool } from '../../../src/engine/sampling/pool'
import { Schedule } from '../../../src/engine/sampling/schedule'
import { librarySavingText } from '../../../src/messages/stopping'
import { caseOf, end, failed, load, reply } from '../../support/evidence.js'
import { isFull } from '../../support/full.js'
import {
  BROKE,
  by,
  declared,
  EDGE,
  factsOf,
  FAIL,
  HIT,
  MISS,
  NO,
  PASS,
  sample,
  storedReview,
  waiving,
  walk,
  YES,
} from '../../support/histories.js'
import { go, planned, stopped } from '../../support/stopping.js'

const SUM = caseOf('trigger', { answer: '42' }, 'Sum?')
const LIST = caseOf('trigger', { checklist: 'Names the zone' }, 'List?')
const TEXT = caseOf('unspecified', { contains: '42' }, 'Text?')
const RUNS = isFull ? 2000 : 120
const CRASH = [failed()]
const says = (text) => [load(), reply(text), end]
const numbers = (slots) => slots.map((each) => each.sample)

describe('stopping early never changes a verdict', () => {
  const events = fc.constantFrom(says('42'), says('42'), says('42'), says('41'), MISS, MISS, CRASH)
  const reviewed = fc.tuple(events, fc.constantFrom([], [], [PASS], [FAIL])).map(([own, all]) => by(own, ...all))
  const rowsOf = (cases, attempt, length) =>
    fc.tuple(
      ...cases.map((each) => fc.array(attempt, { minLength: length, maxLength: length }).map((all) => [each, ...all])),
    )
  const earlierRun = (cases) =>
    fc.oneof(
      fc.integer({ min: 1, max: 4 }).chain((length) => rowsOf(cases, events, length).map((rows) => () => sample(rows))),
      rowsOf(cases, reviewed, 1).map((rows) => () => walk(rows)),
    )
  const scenario = fc
    .tuple(
      fc.subarray([YES, NO, TEXT, SUM, LIST, EDGE], { minLength: 1, maxLength: 3 }),
      fc.constantFrom(2, 3, 3, 3, 4, 5, 6, 7, 10),
    )
    .chain(([cases, samples]) =>
      fc.record({
        rows: rowsOf(cases, events, samples),
        history: fc.array(earlierRun(cases), { maxLength: 2 }),
        settings: fc.constantFrom({}, { reviews: false }, { reviews: false }, { reviews: false, minTriggerRate: 0.8 }),
        isWaived: fc.boolean(),
        concurrency: fc.integer({ min: 1, max: 8 }),
        // A cap breaks it off, and it is resumed.
        maxAttempts: fc.option(fc.integer({ min: 1, max: 8 })),
        order: fc.array(fc.nat(7), { minLength: 30, maxLength: 30 }),
      }),
    )

  function verdictsOf(sampling, earlier, options) {
    const facts = factsOf(earlier, options)
    const { cases, gate } = releaseOf({ ...facts, digests: [...facts.digests, ...sampling.samples] })
    const named = (blockers) => blockers.map(({ kind, cause, caseIds }) => [kind, cause.code, caseIds])
    return {
      page: resultsOfSampling(sampling).cases.map(({ cells }) => cells[0].state),
      exit: verdictOfRun({ sampling, stale: new Set() }),
      release: cases.map(({ state, cells }) => [state, cells[0].state]),
      gate: [verdictOfGate(gate), named(gate.blockers), named(gate.waived)],
    }
  }

  function check(rule, numRuns, onMade = () => undefined) {
    const property = fc.property(scenario, ({ rows, history, settings, isWaived, order, maxAttempts, concurrency }) => {
      const earlier = history.map((make) => make())
      const given = { settings, cases: rows.map(([each]) => each) }
      const options = isWaived ? waiving(earlier, given) : given
      const whole = sample(rows)
      const picks = [...order]
      const how = { concurrency, rule, pick: () => picks.pop() ?? 0 }
      const made = go(whole, go(whole, planned(whole, earlier, options), { ...how, maxAttempts }), how)
      expect(verdictsOf(made, earlier, options)).toEqual(verdictsOf(samplingOf(whole), earlier, options))
      onMade(made, stopped(whole, earlier, options), rows.length * whole.plan.sampling.samples)
    })
    return fc.assert(property, { seed: 20, numRuns, endOnFailure: true })
  }

  test('on the run’s page, in its exit code or in the release check, in whatever order the attempts end', async () => {
    let saved = 0
    await check(toSettleIn, RUNS, (made, inOrder, requested) => {
      expect(made.samples.map(slotKey).sort()).toEqual(inOrder.samples.map(slotKey).sort())
      expect([openSlots(made).unmade, made.samples.length + spareSlots(made).length]).toEqual([[], requested])
      saved += Number(made.samples.length < requested)
    })
    expect(saved / RUNS).toBeGreaterThan(0.15)
  })

  const withStopping = (change) => (sampling, slot) => {
    const { plan } = sampling
    return toSettleIn({ ...sampling, plan: { ...plan, stopping: change(plan.stopping) } }, slot)
  }
  const unmeasuredFails = (each) => (each.verdict ? each : { ...each, verdict: 'fail' })
  test.each([
    [
      'stops one sample sooner',
      (sampling, slot) => Math.max(Number(slot.sample === 1), toSettleIn(sampling, slot) - 1),
    ],
    ['forgets earlier runs', withStopping((own) => own && { ...own, earlier: [] })],
    ['makes no exception of a case', withStopping((own) => own && { ...own, except: [] })],
    [
      'takes not measured for a failure',
      (own, slot) => toSettleIn({ ...own, samples: own.samples.map(unmeasuredFails) }, slot),
    ],
  ])('and the property fails for a rule that %s', async (_, rule) => {
    await expect(check(rule, 500)).rejects.toMatchObject({ cause: { name: 'AssertionError' } })
  })
})

test.each([
  ['two passes', [HIT, HIT, MISS], [], 2],
  ['two failures', [MISS, MISS, HIT], [], 2],
  ['one of each', [HIT, MISS, HIT], [], 3],
  ['one not measured', [HIT, CRASH, HIT], [], 3],
  ['a failure of two', [MISS, HIT], [], 1],
  ['four passes of five', [HIT, HIT, HIT, HIT, MISS], [], 4],
  ['two passes, after a run that passed', [HIT, HIT, HIT], [HIT, HIT, MISS], 2],
  ['two passes, where a third would clear an earlier run', [HIT, HIT, HIT], [HIT, MISS, MISS], 3],
  ['two failures, where a pass would keep the release', [MISS, MISS, HIT], [HIT, HIT, HIT], 3],
])('%s', (_, attempts, before, count) => {
  const earlier = before.length > 0 ? [sample([[YES, ...before]])] : []
  expect(stopped(sample([[YES, ...attempts]]), earlier).samples).toHaveLength(count)
})

const RUBRIC = [{ name: 'Clear', weight: 1 }]
test.each([
  ['a known answer', SUM],
  ['a checklist', LIST],
  ['nothing to judge', EDGE],
  ['a rubric', { ...YES, rubric: RUBRIC }],
  ['the skill’s rubric', YES, { rubric: RUBRIC }],
  ['a score in the gate', YES, { settings: { minScore: 4 } }],
  ['a trigger rate in the gate', YES, { settings: { minTriggerRate: 0.9 } }],
  ['a false trigger rate in the gate', YES, { settings: { maxFalseTriggerRate: 0 } }],
  ['a declared model that the agent may report', YES, { declared: [declared('claude', { model: 'haiku' })] }],
  ['all samples', YES, {}, { allSamples: true }],
  ['a baseline', YES, {}, { baseline: true }],
  ['a new description', YES, {}, { candidate: 'Tides.' }],
  ['routing', YES, {}, { routing: true }],
])('it never stops for %s', (_, snapshot, options, choice) => {
  const whole = sample([[snapshot, HIT, HIT, HIT]])
  Object.assign(whole.plan.sampling, choice)
  expect(planned(whole, [], options).plan.stopping).toBeUndefined()
})

test('a sampling of an earlier release still lacks the samples that it did not make', () => {
  const old = samplingOf(sample([[YES, HIT, HIT]], { samples: 3 }))
  expect([numbers(openSlots(old).unmade), spareSlots(old)]).toEqual([[3], []])
})

test.each([
  ['a Pass of a failed sample makes the third needed again', MISS, PASS, [3]],
  ['a Fail settles the case by itself', HIT, FAIL, []],
])('a tester’s review: %s', (_, events, review, unmade) => {
  const whole = sample([[YES, events, events, events]])
  const made = stopped(whole)
  const first = { ...whole.cases[0].attempts[0], reviews: [storedReview(review)] }
  expect(numbers(openSlots({ ...made, samples: made.samples.with(0, sampleOf(first, made)) }).unmade)).toEqual(unmade)
})

describe('the schedule', () => {
  function scheduleOf(rows, allowance, slotsIn = (sampling) => openSlots(sampling).unmade, before = planned) {
    const whole = sample(rows)
    let sampling = before(whole)
    const pool = new Pool({ concurrency: 8, maxAttempts: null, maxCost: null, ...allowance })
    const schedule = new Schedule(slotsIn(sampling), whole.plan.agents, pool, undefined, (slot) =>
      toSettleIn(sampling, slot),
    )
    const takeAll = (now = 0) => {
      const slot = schedule.take(() => true, now)
      return slot ? [slot, ...takeAll(now)] : []
    }
    function finish(slot, { sample: number } = slot) {
      const { attempts } = whole.cases.find((entry) => entry.case.id === slot.caseId)
      const made = { ...sampleOf(attempts[number - 1], sampling), sample: slot.sample }
      sampling = { ...sampling, samples: [...sampling.samples, made] }
      schedule.finish(slot, made, 0)
    }
    return { schedule, takeAll, finish }
  }

  test('holds a third sample while two could settle it, and runs other cases meanwhile', () => {
    const { schedule, takeAll, finish } = scheduleOf([
      [YES, HIT, HIT, HIT],
      [NO, MISS, HIT, MISS],
    ])
    const [yes1, no1, yes2, no2, ...more] = takeAll()
    expect([more, schedule.progress(0)]).toMatchObject([[], { total: 6, held: 2 }])
    for (const slot of [yes2, no1, yes1]) finish(slot)
    expect([takeAll(), schedule.progress(0).total]).toEqual([[], 5])
    finish(no2)
    expect(takeAll()).toMatchObject([{ caseId: NO.id, sample: 3 }])
  })

  test('starts at once all the samples that are made in any event', () => {
    expect(numbers(scheduleOf([[YES, ...Array(10).fill(HIT)]]).takeAll())).toEqual([1, 2, 3, 4])
  })

  test('does not report a cap that only samples that are not needed would pass', () => {
    const { schedule, takeAll, finish } = scheduleOf([[YES, HIT, HIT, HIT]], { maxAttempts: 2 })
    for (const slot of takeAll()) finish(slot)
    expect([takeAll(), schedule.isOver, schedule.halts]).toEqual([[], true, []])
  })

  test('waits for a sample that met a rate limit, which may still settle its case', () => {
    const { schedule, takeAll, finish } = scheduleOf([[YES, HIT, BROKE, HIT]])
    for (const slot of takeAll()) finish(slot)
    const again = takeAll(2000)
    expect(numbers(again)).toEqual([2])
    finish(again[0], { sample: 1 })
    expect(schedule.isOver).toBe(true)
  })

  test('retries what was not measured, though the case is settled', () => {
    const { takeAll } = scheduleOf([[YES, HIT, CRASH, HIT]], {}, (sampling) => openSlots(sampling).unmeasured, stopped)
    expect(numbers(takeAll())).toEqual([2])
  })
})

test('a board’s sampling says what it saved, of all its skills’ attempts', () => {
  const legs = [{ size: 9 }, { size: 3 }]
  expect(librarySavingText({ legs, spare: 3 })).toMatch(/saved 3 of 12 attempts \(25%\)/)
  expect([librarySavingText({ legs, spare: 0 }), librarySavingText({ legs })]).toEqual([null, null])
})
