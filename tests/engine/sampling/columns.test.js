import { expect, test } from 'vitest'
import { reasonOfFailure } from '../../../src/domain/judge/outcome'
import { slotIn } from '../../../src/domain/results/sampling'
import { Pool } from '../../../src/engine/sampling/pool'
import { Schedule } from '../../../src/engine/sampling/schedule'
import { failed } from '../../support/evidence.js'

const COLUMNS = [
  { agent: 'claude', model: 'a' },
  { agent: 'claude', model: 'b' },
  { agent: 'codex', model: 'a' },
]
const PASSED = { verdict: 'pass', reason: null, cause: null }
const unmeasured = (cause, fault) => ({
  ...{ verdict: null, cause },
  reason: reasonOfFailure({ ...failed(cause).failure, fault }),
})
const NOT_FOUND = unmeasured('api-error', 'not-found')

/** Makes five cases in each column, one attempt at a time. `answers` is by agent and model. */
function outcomeOf(answers, pool = new Pool({ concurrency: 1, maxAttempts: null, maxCost: null })) {
  const slots = ['1', '2', '3', '4', '5'].flatMap((id) => COLUMNS.map((column) => slotIn(column, id, 'test', 1)))
  const schedule = new Schedule(slots, COLUMNS, pool)
  const made = COLUMNS.map(() => 0)
  for (let now = 0; !schedule.isOver; now += 1000) {
    const slot = schedule.take(() => true, now)
    if (!slot) continue
    const { agent, model } = slot.target
    made[COLUMNS.findIndex((each) => each.agent === agent && each.model === model)] += 1
    schedule.finish(slot, { ...slot, ...(answers[`${agent} ${model}`] ?? PASSED) }, now)
  }
  return { made, halts: schedule.halts.map(({ agent, model }) => [agent, model].join(' ').trim()), pool }
}

test.each([
  ['an unknown model stops its own column', { 'claude a': NOT_FOUND }, [2, 5, 5], ['claude a']],
  [
    'the same fault in every column is told once',
    { 'claude a': NOT_FOUND, 'claude b': NOT_FOUND },
    [2, 2, 5],
    ['claude'],
  ],
  ['an agent’s only column goes by the agent', { 'codex a': NOT_FOUND }, [5, 5, 2], ['codex']],
  ['a refused login stops all of the agent’s', { 'claude a': unmeasured('login') }, [1, 0, 5], ['claude']],
  [
    'one model’s rate limit is not forgotten when another answers',
    { 'claude b': unmeasured('rate-limit') },
    [5, 4, 5],
    ['claude b'],
  ],
])('%s', (_, answers, made, halts) => {
  expect(outcomeOf(answers)).toMatchObject({ made, halts })
})

test('a library’s next skill is not sent to the unknown model, and is to the others', () => {
  const { pool } = outcomeOf({ 'claude a': NOT_FOUND })
  expect(outcomeOf({}, pool)).toMatchObject({ made: [0, 5, 5], halts: ['claude a'] })
})
