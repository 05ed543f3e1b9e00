// Faults of the model's API, on the real CLIs: a brief one is outlasted, and a reply that was cut is never judged.
import { describe, expect, test, vi } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf, replyOf } from '../../../src/domain/model/evidence'
import { standingSamples } from '../../../src/domain/results/sampling'
import { cellLabel } from '../../../src/messages/cell'
import { openEngine, until } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { AGENT_IDS } from '../../support/sandbox.js'

const WHOLE = 'Low water is at 10:42.'

/** The fault lasts for a time from the first request, as an outage does. */
function briefly(fault, ms = 2000) {
  let end
  return () => (performance.now() < (end ??= performance.now() + ms) ? [fault] : [{ say: WHOLE }])
}

const FAULTS = {
  500: { status: 500 },
  502: { status: 502 },
  503: { status: 503 },
  529: { status: 529 },
  overloaded: { overloaded: true },
  dropped: { drop: 'at once' },
  broken: { drop: 'midway', say: 'Low water is' },
}
/** Without TEST_FULL: the faults that each agent would give up on soonest. */
const HARDEST = { claude: ['500', '529'], codex: ['overloaded'], opencode: [] }
const faultsOf = (agent) => (isFull ? Object.keys(FAULTS) : HARDEST[agent])
const CUT = [{ say: 'Low water is', isCut: true }]

function open(agent, steps) {
  const ids = Object.keys(steps)
  return openEngine({
    agents: [agent],
    cases: ids.map((id) => ({ id: `c-${id}`, prompt: `Play [${id}].`, should_trigger: false, not_contains: 'high' })),
    scripts: ids.map((id) => ({ prompt: `[${id}]`, steps: steps[id] })),
  })
}

const brief = (ids) => Object.fromEntries(ids.map((id) => [id, briefly(FAULTS[id])]))

describe.each(isFull ? AGENT_IDS : Object.keys(HARDEST))('%s', { timeout: 300_000 }, (agent) => {
  test('a sampling measures each case once through brief faults, and not a reply that stops at the token limit', async () => {
    const app = await open(agent, { ...brief(faultsOf(agent)), cut: CUT })
    const sampling = await app.sample(agent)
    const [cut] = sampling.samples.filter(({ caseId }) => caseId === 'c-cut')
    expect(cut).toMatchObject({ result: 'not-measured', reason: { message: expect.stringContaining('token limit') } })
    const measured = sampling.samples.filter(({ result }) => result === 'pass')
    expect(measured.map(({ caseId }) => caseId).sort()).toEqual(
      faultsOf(agent)
        .map((id) => `c-${id}`)
        .sort(),
    )
    expect(standingSamples(sampling)).toHaveLength(measured.length + 1)
    for (const { id } of measured) expect(replyOf(app.api.readAttempt(id).evidence)).toBe(WHOLE)
    // Codex says nothing of its first few tries after a status.
    const retried = measured.find(({ caseId }) => caseId === (agent === 'codex' ? 'c-broken' : 'c-500'))
    if (retried) expect(eventsOf(app.api.readAttempt(retried.id).evidence, 'api-retried')).not.toEqual([])
  })

  if (isFull || agent === 'codex') {
    test('so does a walkthrough', async () => {
      const app = await open(agent, { ...brief(faultsOf(agent)), cut: CUT })
      await app.walk(agent)
      for (const id of faultsOf(agent)) {
        if (app.run().currentCaseId !== `c-${id}`) await app.api.runCase(`c-${id}`)
        await until(() => judgeAttempt(app.attempt()).result === 'pass').catch(() => undefined)
        expect([id, judgeAttempt(app.attempt()).reason, replyOf(app.attempt().evidence)]).toEqual([id, null, WHOLE])
      }
      await app.api.runCase('c-cut')
      expect(await app.judged()).toMatchObject({ result: 'not-measured', reason: { cause: 'token-limit' } })
    })
  }

  if (isFull) {
    test('a lasting fault ends the attempt before its time is up, headless and live', async () => {
      const app = await open(agent, { lasting: [FAULTS[503]] })
      expect((await app.sample(agent)).samples).toMatchObject([{ result: 'not-measured', cause: 'api-error' }])
      await app.walk(agent)
      if (agent === 'gemini') {
        await vi.waitUntil(() => app.shows('Keep trying').catch(() => false), { timeout: 150_000 })
        app.type('\x1b[A')
        await app.shows('● 2. Stop').catch(() => app.shows('● 3. Stop'))
        app.type('\r')
      }
      await vi.waitUntil(() => judgeAttempt(app.attempt()).ended, { timeout: 150_000, interval: 200 })
      expect(await app.judged()).toMatchObject({ result: 'not-measured', reason: { cause: 'api-error' } })
    })
  }
})

test('an attempt that is stopped because another was refused its key says so, and is not called cancelled', async () => {
  let arrived
  const after = new Promise((resolve) => (arrived = resolve))
  const app = await open('codex', { slow: () => (arrived(), [{ hang: true }]), refused: [{ status: 401, after }] })
  const { samples } = await app.sample('codex')
  const label = ({ reason }) => cellLabel({ state: 'not-measured', attempts: {}, reason })
  expect(samples.map(label)).toEqual(['wrong key', 'wrong key'])
})
