// The scenario table on each lived-in home, headless and live. Each agent has a file that runs it, so that they share the cores.
import { matchesGlob } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventsOf } from '../../../src/domain/model/evidence'
import { until } from '../../support/engine.js'
import { INSTALLS, isFull } from '../../support/full.js'
import { versionOf } from '../../support/installs.js'
import { OLDER_COPY } from '../../support/lived-in/common.js'
import { LIVED_IN } from '../../support/lived-in/index.js'
import { skillText } from '../../support/skills.js'
import { attemptAt, filesIn, LOAD, shareEngine, skillNamed } from './fixtures.js'

const STAGED = 'Look the tide up in the staged table.'
const DONE = { say: 'Low water is at 10:42.' }
const RIVAL = { skill: 'moon' }

const SCENARIOS = [
  { id: 'load', steps: [{ bash: 'ls' }, LOAD, DONE], outcome: 'loaded' },
  { id: 'claim', steps: [{ say: 'I loaded tides/SKILL.md.' }], outcome: 'not-loaded' },
  { id: 'rival', steps: [RIVAL, DONE], outcome: 'other-skill' },
  { id: 'error', steps: [{ status: 400 }], outcome: 'not-measured' },
].slice(0, isFull ? undefined : 2)

const promptOf = ({ id }) => `Play [${id}].`

function describeHome(agent, install, lived) {
  const app = shareEngine(
    {
      ...{ agents: [agent], install, lived, files: { 'SKILL.md': skillText(STAGED) } },
      cases: SCENARIOS.map((row) => ({ id: row.id, prompt: promptOf(row), should_trigger: false })),
      scripts: SCENARIOS.map((row) => ({ prompt: promptOf(row), steps: row.steps })),
    },
    ({ sandbox }) => ({
      before: filesIn(sandbox.home),
      setup: { neighbours: [sandbox.writeSkill(RIVAL.skill, { 'SKILL.md': skillNamed(RIVAL.skill) })] },
    }),
  )
  const outcomes = SCENARIOS.map(({ outcome }) => outcome)

  /** Answers what the agent asks on the way, as a tester would. */
  async function liveOutcome(id) {
    if (app.run().currentCaseId !== id) await app.api.runCase(id)
    await app.allowUntil(() => eventsOf(app.attempt().evidence, 'turn-ended').length > 0)
    return (await app.judged()).outcome
  }

  test('headless', { timeout: 240_000 }, async () => {
    const sampling = await app.sample(agent, { setup: app.setup })
    const samples = SCENARIOS.map(({ id }) => attemptAt(app, sampling, id).sample)
    expect(samples.map(({ outcome }) => outcome)).toEqual(outcomes)
    expect(samples[0].agentVersion).toBe(versionOf(agent, install))
  })

  test('live', { timeout: 240_000 }, async () => {
    await app.walk(agent, { setup: app.setup })
    const seen = []
    for (const { id } of SCENARIOS) seen.push(await liveOutcome(id))
    expect(seen).toEqual(outcomes)
  })

  test('the model got the staged copy and the right key, and the home is as it was', async () => {
    await app.api.closeRun()
    await app.engine.runner.settled()
    await until(() => app.sandbox.agentProcesses().length === 0)
    const { requests, refused } = app.sandbox.model
    expect(requests.some(({ raw }) => raw.includes(STAGED))).toBe(true)
    expect(requests.some(({ raw }) => raw.includes(OLDER_COPY))).toBe(false)
    expect(refused).toEqual([])
    const isCache = (path) => LIVED_IN[agent].CACHES.some((glob) => matchesGlob(path, glob))
    const kept = (files) => Object.fromEntries(Object.entries(files).filter(([path]) => !isCache(path)))
    expect(kept(filesIn(app.sandbox.home))).toEqual(kept(app.before))
  })
}

export function describeLivedIn(agent) {
  for (const install of INSTALLS.filter((each) => versionOf(agent, each))) {
    for (const lived of LIVED_IN[agent].HOMES.filter(({ isCore }) => isFull || isCore))
      describe(`${install}: ${lived.name}`, () => describeHome(agent, install, lived))
  }
}
