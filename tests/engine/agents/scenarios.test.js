// The same nine scenarios on every real CLI, live and headless. Each is a `no-trigger` case, which a wrong miss would pass.
import { describe, expect, test, vi } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf } from '../../../src/domain/model/evidence'
import { openEngine, until } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'
import { AGENTS, attemptAt, interrupt, LOAD, shareEngine, skillNamed } from './fixtures.js'

const [STAGED, INSTALLED] = ['Look the tide up in the staged table.', 'The copy in the home.']
const DONE = { say: 'Low water is at 10:42.' }
const RIVAL = { skill: 'moon-tides' }
const CLAIM = { say: `I loaded tides/SKILL.md.\nBase directory for this skill: tides\n${skillText(STAGED)}` }

const LOADED = { outcome: 'loaded', result: 'fail' }
const MISSED = { outcome: 'not-loaded', result: 'pass', loads: [] }
const unmeasured = (cause) => ({ outcome: 'not-measured', result: 'not-measured', loads: [], cause })

const SCENARIOS = {
  load: { steps: [LOAD, DONE], ...LOADED, loads: ['tides'] },
  'late-load': { steps: [{ bash: 'ls' }, RIVAL, LOAD, DONE], ...LOADED, loads: [RIVAL.skill, 'tides'] },
  miss: { steps: [DONE], ...MISSED },
  rival: { steps: [RIVAL, DONE], outcome: 'other-skill', result: 'pass', loads: [RIVAL.skill] },
  'false-claim': { steps: [CLAIM], ...MISSED },
  // Long enough for the slowest agent to send its request.
  hang: { steps: [{ hang: true }], timeout: 20, ...unmeasured('timeout') },
  // Last, since a sampling waits after it.
  'rate-limit': { steps: [{ status: 429 }], ...unmeasured('rate-limit') },
  'installed-copy': { steps: [LOAD, DONE], ...LOADED, loads: ['tides'] },
}

/** In the second the user's own skills are kept, and one of them has the name of the skill under test. */
const SETUPS = {
  clean: isFull ? Object.keys(SCENARIOS).slice(0, -1) : [],
  mine: isFull ? ['installed-copy'] : ['installed-copy', 'false-claim'],
}
const promptOf = (id) => `Play [${id}].`

function open(agent, kind, start) {
  const ids = SETUPS[kind]
  const copy = { [`${AGENTS[agent].userSkills}/tides/SKILL.md`]: skillText(INSTALLED) }
  return shareEngine(
    {
      ...{ agents: [agent], files: { 'SKILL.md': skillText(STAGED) } },
      cases: ids.map((id) => ({ id, prompt: promptOf(id), should_trigger: false, timeout: SCENARIOS[id].timeout })),
      scripts: ids.map((id) => ({ prompt: promptOf(id), steps: SCENARIOS[id].steps })),
      before: ({ home }) => kind === 'mine' && writeFiles(home, copy),
    },
    (app) => {
      const rival = app.sandbox.writeSkill(RIVAL.skill, { 'SKILL.md': skillNamed(RIVAL.skill) })
      return start(app, { kind, neighbours: [rival] })
    },
  )
}

const requestsFor = ({ sandbox }, id) => sandbox.model.requests.filter(({ prompt }) => prompt?.includes(promptOf(id)))

function check(app, id, attempt, cause = SCENARIOS[id].cause) {
  const { outcome, result, loads } = SCENARIOS[id]
  const judged = worded(judgeAttempt(attempt))
  expect(judged, JSON.stringify(judged.reason)).toMatchObject({ outcome, result, reason: cause ? { cause } : null })
  expect([...new Set(eventsOf(attempt.evidence, 'skill-loaded').map(({ skill }) => skill))]).toEqual(loads)
  // The verdict is set against what the model was really sent.
  const { raw } = requestsFor(app, id).at(-1)
  expect([raw.includes(STAGED), raw.includes(INSTALLED)]).toEqual([outcome === 'loaded', false])
}

/** As a tester would: they allow what is asked, and give up on an agent that hangs. */
async function walkThrough(app, agent, id) {
  if (app.run().currentCaseId !== id) await app.api.runCase(id)
  const isEnded = () => judgeAttempt(app.attempt()).ended
  if (!SCENARIOS[id].cause) return app.allowUntil(isEnded)
  await until(() => requestsFor(app, id).length > 0)
  if (id === 'hang') {
    await app.phase('working')
    expect(judgeAttempt(app.attempt()).outcome).toBe(null)
    await interrupt(app)
  } else await AGENTS[agent].stopRetrying?.(app)
  await vi.waitUntil(isEnded, { timeout: 150_000, interval: 100 })
}

const KINDS = Object.keys(SETUPS).filter((kind) => SETUPS[kind].length > 0)

describe.each(AGENT_IDS)('%s', { timeout: 200_000 }, (agent) => {
  describe.each(KINDS)('headless, %s', (kind) => {
    const app = open(agent, kind, async ({ api, engine, sample }, setup) => {
      const sampled = sample(agent, { wholeTurns: true, setup })
      // Its later tries at a rate limit would only wait.
      const isMade = () => new Set(engine.state.sampling?.samples.flatMap((s) => (s.result ? s.caseId : []))).size
      const made = vi.waitUntil(() => isMade() === SETUPS[kind].length, { timeout: 300_000, interval: 100 })
      await Promise.race([sampled, made])
      if (SETUPS[kind].includes('rate-limit')) await api.cancelSampling()
      return { sampling: await sampled }
    })

    test.each(SETUPS[kind])('%s', (id) => check(app, id, attemptAt(app, app.sampling, id).attempt))
  })

  // The default run has a live load on each agent in live.test.js.
  if (!isFull) return

  describe.each(KINDS)('live, %s', (kind) => {
    const app = open(agent, kind, ({ walk }, setup) => walk(agent, { setup }).then(() => ({})))

    test.each(SETUPS[kind])('%s', async (id) => {
      await walkThrough(app, agent, id)
      check(app, id, app.attempt(), { hang: 'interrupted' }[id])
    })
  })

  test.each(['headless', 'live'])('%s, no login', async (mode) => {
    const cases = [{ prompt: promptOf('login'), should_trigger: false }]
    const app = await openEngine({ agents: [agent], cases, lived: AGENTS[agent].noLogin })
    async function attempted() {
      if (mode === 'headless') {
        const { samples, halts } = await app.sample(agent)
        if (samples.length === 0) throw new Error(halts[0].problem.message)
        return samples[0]
      }
      await app.walk(agent)
      await vi.waitUntil(() => judgeAttempt(app.attempt()).ended, { timeout: 120_000, interval: 100 })
      return worded(judgeAttempt(app.attempt()))
    }
    // An agent that is known to have no login is refused before any attempt.
    await attempted().then(
      (judged) => expect(judged).toMatchObject({ result: 'not-measured', reason: { cause: 'login' } }),
      (error) => expect(error.message).toContain('not logged in'),
    )
  })
})
