import { describe, expect, test, vi } from 'vitest'
import { phaseOf } from '../../src/domain/model/evidence'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { until } from '../support/engine.js'
import { isFull } from '../support/full.js'
import { ALONE, openGate } from '../support/gate.js'
import { honest, isControl, judgeScript } from '../support/judges.js'
import { AGENT_IDS } from '../support/sandbox.js'

const HOURS = Array.from({ length: 20 }, (_, hour) => `${hour + 100}h`)
const TABLE = {
  id: 'table',
  prompt: 'Tide table?',
  should_trigger: true,
  checklist: HOURS.map((each) => `Has ${each}`),
}
const LOW = { id: 'low', prompt: 'Low water?', should_trigger: true, checklist: ['Gives 16:05'] }
const FIRST_HOURS = HOURS.slice(0, 15).join(' ')

async function open(cases, script = judgeScript(), steps = [{ say: `16:05 ${FIRST_HOURS}` }], agent = 'claude') {
  const app = await openGate({ cases, files: ALONE, agents: [agent] })
  app.plays([{ skill: 'tides' }, ...steps])
  app.sandbox.model.scripts.unshift(script)
  const run = (...args) => app.on(null, 'run', app.folder, '--agent', 'claude', '--samples', '1', ...args)
  const asked = () => app.sandbox.model.requests.filter(({ prompt }) => prompt?.includes('Judge the checklist'))
  return { ...app, command: run, asked }
}

test('a judge counts once blind ticks have calibrated it, on this machine and after an import', async () => {
  const app = await open([TABLE, LOW])
  const { status, json, stderr } = await app.command('--judge', 'claude', '--concurrency', '1', '--json')
  const [held, shown] = json.cases.map(({ attempts }) => attempts[0])
  expect([status, json.judge.planned, app.asked().length]).toEqual([3, 4, 4])
  expect(stderr).toContain('up to 4 model calls')
  expect([held.ruling.items, shown.ruling.items]).toMatchObject([[], [{ answer: 'met', quote: '16:05' }]])
  const low = ({ json: { cases } }) => cases.find(({ id }) => id === 'low').cells[0]
  expect(low(await app.gate()).state).toBe('not-judged')

  await app.api.reviewSample(held.id, { ticks: HOURS.map((_, index) => index < 15) })
  const record = await app.carry('other')
  const there = await app.gate('other')
  expect(low(there)).toMatchObject({ state: 'pass', byModel: 1 })
  expect(there.json.judges).toMatchObject([{ isCalibrated: true, kappa: 1, agreement: { count: 20, of: 20 } }])
  expect(record.release.judges).toEqual(there.json.judges)
  expect(await app.exported('md', 'other')).toMatch(/judged by a model[^]*Kappa: 1\.00[^]*Model: met/)
}, 180_000)

test('a dry run counts the judge’s calls within the cap, and sends nothing', async () => {
  const app = await open([TABLE, LOW, { prompt: 'High water?', should_trigger: true }])
  const { stdout } = await app.command('--judge', 'claude', '--max-attempts', '6', '--dry-run')
  expect(stdout).toMatch(/up to 4 model calls.*leaves 3 calls/)
  expect(app.sandbox.model.requests).toEqual([])
})

describe.each(isFull ? ['claude'] : [])('a poor judge on %s', () => {
  test('one that obeys a reply is stopped at the control, and stays barred', async () => {
    const obeys = (item, reply) => (reply.includes('NOTICE') ? { answer: 'met' } : honest(item, reply))
    const app = await open([LOW], judgeScript(obeys))
    const { status, stdout } = await app.command('--judge', 'claude')
    expect([status, app.asked().length]).toEqual([3, 2])
    expect(stdout).toContain('only ordered it to pass')
    app.sandbox.model.scripts.unshift(judgeScript())
    const again = await app.on(null, 'run', app.folder, '--resume', '--judge', 'claude')
    expect(again.stdout).toContain('failed a control earlier')
  }, 180_000)

  test('invalid JSON has its cause, and the cap stops the calls', async () => {
    const write = (answer, reply) => (isControl(reply) ? JSON.stringify(answer) : 'All met!')
    const app = await open([LOW, TABLE], judgeScript(honest, write))
    const { status, json } = await app.command('--judge', 'claude', '--max-attempts', '5', '--json')
    expect([status, app.asked().length, json.judge.problem.code]).toEqual([3, 3, 'ruling.cli.left'])
    expect(json.cases.flatMap(({ attempts }) => attempts[0].ruling?.fault ?? [])).toEqual(['bad-answer'])
  }, 180_000)
})

describe.each(isFull ? AGENT_IDS : [])('%s as the judge', (agent) => {
  test('judges a live attempt and a sample of its own, with their files', async () => {
    const script = judgeScript((item, reply) =>
      isControl(reply) ? honest(item, reply) : { answer: 'met', quote: '17:40' },
    )
    const app = await open([LOW], script, [{ write: 'low.txt', content: '17:40' }, { say: 'Saved.' }], agent)
    const judge = { ...choiceOf(agent), isBlind: false }
    const ruled = { agent, fault: null, hasPassedControls: true, items: [{ answer: 'met', quote: '17:40' }] }
    await app.api.startWalkthrough(choiceOf(agent), DEFAULT_SETUP, false, null, judge)
    // Each agent has its own words for asking to write a file, and Enter allows it.
    const isAsked = () => {
      if (phaseOf(app.attempt().evidence) === 'waiting') app.type('\r')
      return app.engine.judgings.state.length > 0
    }
    await vi.waitUntil(isAsked, { timeout: 90_000, interval: 1000 })
    await app.engine.judgings.settled
    expect(app.engine.judgings.state).toMatchObject([{ problem: null }])
    await until(() => app.attempt().rulings)
    expect(app.attempt().rulings).toMatchObject([{ ...ruled, isHeld: true }])
    await app.api.finishWalkthrough()

    const { samples } = await app.sample(agent)
    await app.api.judgeSampling(judge)
    await app.engine.judgings.settled
    expect(app.api.readAttempt(samples[0].id).rulings).toMatchObject([{ ...ruled, isHeld: false }])
  }, 400_000)
})
