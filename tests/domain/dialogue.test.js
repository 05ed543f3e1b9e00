import { expect, test } from 'vitest'
import { judge } from '../../src/domain/judge/judgement'
import { answerTo } from '../../src/domain/model/dialogue'
import { DEFAULT_SAMPLING } from '../../src/domain/model/plan'
import { endsAtLoad, withinCap } from '../../src/domain/results/sampling'
import { playUser } from '../../src/engine/attempts/simulated-user'
import { verified } from '../../src/engine/judging/verification'
import { Pool } from '../../src/engine/sampling/pool'
import { Schedule } from '../../src/engine/sampling/schedule'

test.each([
  ['Which PORT do you leave from?', { 'which port': 'Dover' }, 'Dover'],
  ['Shall I write a report?', { port: 'Dover' }, undefined],
  ['Your home port?', { port: 'Dover', 'home port': 'Rye' }, 'Rye'],
  ['Which port and day?', { port: 'Dover', day: 'Friday' }, undefined],
  ['请问从哪个港口出发？', { 港口: '青岛' }, '青岛'],
  ['Where to?', { Route: 'North' }, 'North'],
  ['Where to?', { '': 'Calais' }, 'Calais'],
  ['Where to?', { '': 'Rye' }, undefined],
])('%s with %o is answered %s', (text, given, answer) => {
  const answers = Object.entries(given).map(([question, answer]) => ({ question, answer }))
  expect(answerTo({ text, header: 'route', options: ['Dover', 'Calais'] }, answers)).toBe(answer)
})

const LOAD = { type: 'skill-loaded', skill: 'tides', copy: 'staged', inferred: false }
const END = { type: 'turn-ended', failure: null }
const turn = (number, prompt, ...events) =>
  [{ type: 'prompt', text: prompt }, ...events].map((event, index) => ({
    ...event,
    turn: number,
    at: number * 60_000 + index,
  }))
const reply = (text) => ({ type: 'reply', text })
const caseWith = (more) => ({ id: 'a', prompt: 'A', expect: 'trigger', expectations: [], ...more })
const judged = (snapshot, ...turns) => judge(snapshot, turns.flat(), { endedAt: 'now' })

test('a turn is judged on its own reply, steps and time', () => {
  const call = [
    { type: 'tool-call', id: '1', tool: 'Write', summary: 'Write' },
    { type: 'tool-result', id: '1', status: 'ok', output: '' },
  ]
  const expectations = ['contains port', 'tool_not_used Write', 'max_seconds 30'].flatMap((text) =>
    [1, 2].map((turn) => ({ kind: text.split(' ')[0], value: text.split(' ')[1], turn })),
  )
  const { expectations: read } = judged(
    caseWith({ followUps: ['B'], expectations }),
    turn(1, 'A', LOAD, reply('Which port?'), END),
    turn(2, 'B', ...call, reply('Done.'), END),
  )
  expect(read.map(({ result }) => result)).toEqual(['pass', 'fail', 'pass', 'fail', 'fail', 'pass'])
})

test('a conversation that broke off has no pass, but keeps a failure that it had shown', () => {
  const of = (value) => caseWith({ followUps: ['B'], expectations: [{ kind: 'contains', value, turn: 1 }] })
  const first = turn(1, 'A', LOAD, reply('Which port?'), END)
  expect(['port', 'day'].map((value) => judged(of(value), first).result)).toEqual(['not-measured', 'fail'])
})

test('a tester who speaks for the simulated user leaves the attempt not measured, and its limit ends it', () => {
  const snapshot = caseWith({ user: { brief: 'x', maxTurns: 2 } })
  const first = turn(1, 'A', LOAD, reply('Which port?'), END)
  const said = { type: 'user-decided', text: 'B', isLast: false, usd: null, failure: null, turn: 1, at: 0 }
  const second = turn(2, 'B', reply('Which day?'), END)
  expect([judged(snapshot, first, second).result, judged(snapshot, first, said, second).result]).toEqual([
    'not-measured',
    'pass',
  ])
})

test('no conversation ends when the skill loads', () => {
  const cases = [{}, { user: { brief: 'x', maxTurns: 2 } }, { answers: [{ question: 'a', answer: 'b' }] }]
  expect(cases.map((each) => endsAtLoad(caseWith(each), 'test', DEFAULT_SAMPLING))).toEqual([true, false, false])
})

test('a cap counts every call that a simulated user may make', () => {
  const column = { agent: 'claude', model: null }
  const slots = [1, 2, 3].map((sample) => ({ caseId: 'a', target: column, purpose: 'test', sample }))
  const pool = new Pool({ concurrency: 9, maxAttempts: 7, maxCost: null })
  const schedule = new Schedule(slots, [column], pool, () => 2)
  const taken = slots.flatMap(() => schedule.take(() => true, 0) ?? [])
  expect([taken.length, schedule.halts.length, withinCap([2, 2, 2], 7)]).toEqual([2, 1, { attempts: 2, userCalls: 4 }])
})

test.each([
  ['JSON that the agent wrote', () => ({ token: 'guess', decision: 'stop' }), 'user.not-json'],
  ['an empty reply', (token) => ({ token, decision: 'reply', message: ' ' }), 'user.not-json'],
  ['a file outside', (token) => ({ token, decision: 'reply', message: 'See @../notes.txt' }), 'user.command'],
])('the simulated user does not pass on %s', async (_, decide, code) => {
  const ask = async (prompt) => ({ reply: JSON.stringify(decide(/"token": "(.*?)"/.exec(prompt)[1])), cost: 0.5 })
  const decided = await playUser({ brief: 'x', ask, refuse: () => null }, turn(1, 'A', reply('?'), END))
  expect(decided).toMatchObject({ text: '', usd: 0.5, failure: { message: { phrase: code } } })
})

test('a judge needs proof from an item’s own turn, and has no earlier turn’s files', () => {
  const passages = ['Which port?', 'Low water at six.'].map((text, index) => ({
    part: 'replies',
    text,
    turn: index + 1,
  }))
  const claim = (quote, absent_from = []) => ({ answer: 'met', quote, reason: '', absent_from })
  const claims = [
    claim('Which port'),
    claim('Low water'),
    claim('Which port', ['files']),
    claim('Low water', ['files']),
  ]
  const items = [1, 1, 1, 2].map((turn) => ({ text: '', turn }))
  const rulings = verified(claims, { passages, cut: [], isHindered: false }, items)
  expect(rulings.map(({ answer, doubt }) => doubt ?? answer)).toEqual(['met', 'unverified', 'cut', 'met'])
})
