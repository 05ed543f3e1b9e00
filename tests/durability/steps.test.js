// A kill at each step of an attempt, and what the next start makes of it.
import { describe, expect, test } from 'vitest'
import { judgeAttempt } from '../../src/domain/judge/judgement'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { sandboxed, skillwalk } from '../support/cli.js'
import { until } from '../support/engine.js'
import { isFull } from '../support/full.js'
import { readStore, start, startServing } from '../support/kills.js'
import { skillText } from '../support/skills.js'

const RUN = ['--agent', 'claude', '--samples', '1', '--whole-turns']
const WRITES = [{ skill: 'tides' }, { write: 'index.html', content: '<h1>10:42</h1>' }, { say: '10:42' }]
const COMMAND = { contains: '10:42', command_passes: 'node -e 0' }
const TESTED = { pattern: '^INSERT INTO events.* tested ' }
const COLLECTED = { pattern: 'INTO attempt_files' }

async function setUp(expected, steps = WRITES) {
  const scripts = [
    { prompt: 'Low water', steps },
    { prompt: 'And high', steps: [{ say: '16:05' }] },
  ]
  const sandbox = await sandboxed({ scripts, confines: true })
  const cases = [{ id: 'low', prompt: 'Low water?', should_trigger: true, ...expected }]
  return {
    sandbox,
    folder: sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases) }),
  }
}

const count = ({ data }, rows) => readStore(data, (db) => db.prepare(`SELECT count(*) FROM ${rows}`).pluck().get())

async function expectMadeAgain(sandbox, folder, attempts) {
  const gate = async () => (await skillwalk(sandbox, ['gate', folder, '--json'])).json
  expect((await gate()).figures).toMatchObject({ passRate: { of: 0 }, triggerRate: { of: 0 } })
  const resume = () => skillwalk(sandbox, ['run', folder, '--resume'])
  expect([(await resume()).status, (await resume()).status]).toEqual([0, 0])
  expect((await gate()).figures).toMatchObject({ passRate: { count: 1, of: 1 }, triggerRate: { count: 1, of: 1 } })
  const last = '(SELECT id FROM attempts ORDER BY rowid DESC LIMIT 1)'
  expect([
    count(sandbox, 'attempts'),
    count(sandbox, `attempt_files WHERE attempt_id = ${last} AND path = 'index.html'`),
    count(sandbox, `attempt_output WHERE attempt_id = ${last}`),
  ]).toEqual([attempts, 1, 1])
}

describe('a sampling', () => {
  const STEPS = [
    ['the keeping of its files', {}, COLLECTED, 2],
    ['a command', COMMAND, TESTED, 2],
    ['its staging', {}, { pattern: 'INSERT INTO attempts' }, 1],
    ['its turn, after the load', {}, { after: ' skill-loaded ', pattern: 'BEGIN' }, 2],
    ['the wait for a follow-up', { follow_ups: ['And high?'] }, { pattern: ' prompt .*And high' }, 2],
    ['a page', { page_works: [{ open: 'index.html' }] }, TESTED, 2],
    ['the last write', {}, { pattern: 'UPDATE attempts SET ended_at' }, 2],
  ]

  test.each(isFull ? STEPS : STEPS.slice(0, 2))(
    'that is killed in %s is made again by --resume, once',
    async (_, expected, killAt, attempts) => {
      const { sandbox, folder } = await setUp(expected)
      const { isKilled, said } = await start(sandbox, ['run', folder, ...RUN], killAt).ended
      expect(isKilled, said).toBe(true)
      await expectMadeAgain(sandbox, folder, attempts)
    },
  )

  if (isFull) {
    test('that is cancelled in a command is made again by --resume', async () => {
      const { sandbox, folder } = await setUp({ command_passes: 'sleep 4' })
      const { child, ended } = start(sandbox, ['run', folder, ...RUN])
      await until(() => sandbox.agentProcesses().some(({ command }) => command.includes('sleep 4')))
      child.kill('SIGINT')
      expect((await ended).status).toBe(3)
      await expectMadeAgain(sandbox, folder, 2)
    })

    test('keeps a miss that it had seen before the kill', async () => {
      const { sandbox, folder } = await setUp({}, [{ say: 'No idea.' }])
      await start(sandbox, ['run', folder, ...RUN], { pattern: 'UPDATE attempts SET ended_at' }).ended
      expect([(await skillwalk(sandbox, ['run', folder, '--resume'])).status, count(sandbox, 'attempts')]).toEqual([
        1, 1,
      ])
    })
  }
})

describe('a walkthrough', () => {
  const STEPS = [
    ['killed in the keeping of its files', {}, { pattern: 'DELETE FROM attempt_files' }],
    ['killed in a command', COMMAND, TESTED],
    ['killed before a follow-up', { follow_ups: ['And high?'] }, { pattern: ' prompt .*And high' }],
    ['closed in a command', { command_passes: 'sleep 4' }, undefined],
  ]

  test.each(isFull ? STEPS : STEPS.slice(0, 1))('that is %s makes the attempt again', async (_, expected, killAt) => {
    const { sandbox, folder } = await setUp(expected, [{ skill: 'tides' }, { say: '10:42' }])
    const first = await startServing(sandbox, folder, killAt)
    await first.api.setTrust(true)
    await first.api.startWalkthrough(choiceOf('claude'), DEFAULT_SETUP, false)
    if (!killAt) {
      await until(() => sandbox.agentProcesses().some(({ command }) => command.includes('sleep 4')))
      first.child.kill('SIGTERM')
    }
    await first.ended

    const { api, child, ended } = await startServing(sandbox, folder)
    const judged = async () => (await api.getState()).walk.run.cases[0].attempts.map((each) => judgeAttempt(each))
    expect(await judged()).toMatchObject([{ outcome: 'loaded', result: 'not-measured', suggested: 'blocked' }])
    await api.revisitCases()
    await until(async () => (await judged())[1]?.ended)
    expect((await judged()).map(({ result }) => result)).toEqual(['not-measured', 'pass'])
    child.kill('SIGTERM')
    await ended
  })
})
