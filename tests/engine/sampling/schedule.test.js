import { expect, test } from 'vitest'
import { reasonOfFailure } from '../../../src/domain/judge/outcome'
import { slotIn } from '../../../src/domain/results/sampling'
import { Pool } from '../../../src/engine/sampling/pool'
import { Schedule } from '../../../src/engine/sampling/schedule'
import { failed } from '../../support/evidence.js'
import { worded } from '../../support/words.js'

const PASSED = { verdict: 'pass', reason: null, cause: null, cost: 0.4 }
const unmeasured = (cause) => ({ verdict: null, reason: reasonOfFailure(failed(cause).failure), cause, cost: null })
const slotsOn = (agent, count, model = null) =>
  Array.from({ length: count }, (_, index) => slotIn({ agent, model }, `${index}`, 'test', 1))

const AGENTS = ['claude', 'codex'].map((agent) => ({ agent, model: null }))
const poolOf = (choice) => new Pool({ concurrency: 2, maxAttempts: null, maxCost: null, ...choice })

function scheduleOf(slots, choice, pool = poolOf(choice)) {
  const schedule = new Schedule(slots, AGENTS, pool)
  const takeAll = (now = 0) => {
    const slot = schedule.take(() => true, now)
    return slot ? [slot, ...takeAll(now)] : []
  }
  return { schedule, takeAll }
}

test('no more run at once than was asked, and the time left follows their pace', () => {
  const { schedule, takeAll } = scheduleOf(slotsOn('claude', 6))
  const first = takeAll()
  expect(first).toHaveLength(2)
  expect(schedule.progress(0).secondsLeft).toBeNull()
  for (const slot of first) schedule.finish(slot, PASSED, 10_000)
  expect(takeAll(10_000)).toHaveLength(2)
  expect(schedule.progress(14_000)).toMatchObject({ done: 2, total: 6, secondsLeft: 16 })
})

test.each([
  [{ maxAttempts: 3 }, 3, 'The limit of 3 attempts was reached.'],
  [{ maxCost: 0.7 }, 2, 'The cost limit of $0.70 was reached.'],
  [{ maxAttempts: 6 }, 6, undefined],
])('with %j it starts %i', (choice, count, message) => {
  const { schedule, takeAll } = scheduleOf(slotsOn('claude', 6), { concurrency: 1, ...choice })
  let started = 0
  for (let slot; ([slot] = takeAll()), slot; started++) schedule.finish(slot, PASSED, 0)
  expect([started, worded(schedule.halts)[0]?.problem.message, schedule.isOver]).toEqual([count, message, true])
})

test.each([
  [1, null, { message: expect.stringMatching(/^Claude Code .* timed out .* \$1.00 cannot be enforced/) }],
  [1, { ms: 1 }, { remedy: expect.stringContaining('Give the model a price') }],
  [null, null, undefined],
])('with a cap of %s dollars, an unreported cost in the turn %j', (maxCost, turn, problem) => {
  const { schedule, takeAll } = scheduleOf(slotsOn('claude', 2), { concurrency: 1, maxCost })
  schedule.finish(takeAll()[0], { ...PASSED, agent: 'claude', turn, cost: null, hasUnreportedCost: true }, 0)
  expect(takeAll()).toHaveLength(problem ? 0 : 1)
  expect(worded(schedule.halts)).toMatchObject(problem ? [{ agent: null, problem }] : [])
})

test('a login failure stops that agent alone', () => {
  const { schedule, takeAll } = scheduleOf([...slotsOn('claude', 3), ...slotsOn('codex', 1)], { concurrency: 1 })
  schedule.finish(takeAll()[0], unmeasured('login'), 0)
  expect(takeAll()).toMatchObject([{ agent: 'codex' }])
  expect(worded(schedule.halts)).toMatchObject([{ agent: 'claude' }])
})

test('rate limits are waited out for longer each time, and then given up on', () => {
  const { schedule, takeAll } = scheduleOf(slotsOn('claude', 9))
  const waits = []
  for (let now = 1; !schedule.isOver;) {
    for (const slot of takeAll(now)) schedule.finish(slot, unmeasured('rate-limit'), now + 1)
    expect(takeAll(now + 2)).toEqual([])
    const wakesAt = schedule.wakesAt(now + 1)
    if (wakesAt) waits.push((wakesAt - now - 1) / 1000)
    now = wakesAt
  }
  expect(waits).toEqual([2, 6, 18])
  expect(worded(schedule.halts)[0].problem.message).toContain('still rate-limited')
})

test('a rate-limited slot is tried again, while another agent goes on', () => {
  const { schedule, takeAll } = scheduleOf([...slotsOn('claude', 1), ...slotsOn('codex', 1)], { concurrency: 1 })
  const [limited] = takeAll()
  schedule.finish(limited, unmeasured('rate-limit'), 0)
  expect(schedule.progress(1)).toMatchObject({ done: 0, total: 2, paused: [{ agent: 'claude' }] })
  schedule.finish(takeAll(1)[0], PASSED, 2)
  expect([takeAll(1999), takeAll(2000)]).toEqual([[], [limited]])
})

test('samplings in one pool share its workers, its cost and a missing login, but not a skill that is unlisted', () => {
  const pair = (choice, pool = poolOf(choice)) => [0, 1].map(() => scheduleOf(slotsOn('claude', 3), choice, pool))
  const after = (sample, choice) => {
    const [first, second] = pair({ concurrency: 1, ...choice })
    const [slot] = first.takeAll()
    expect(second.takeAll()).toEqual([])
    first.schedule.finish(slot, sample, 0)
    return [second.takeAll().length, second.schedule.halts.length]
  }
  expect(after(PASSED)).toEqual([1, 0])
  expect(after(PASSED, { maxCost: 0.3 })).toEqual([0, 1])
  expect(after(unmeasured('login'))).toEqual([0, 1])
  expect(after(unmeasured('rate-limit'))).toEqual([0, 0])
  expect(after({ ...PASSED, verdict: null, reason: { code: 'not-listed' } })).toEqual([1, 0])
})
