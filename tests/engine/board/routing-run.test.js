// A library's routing run and its trials of a description, as the app makes them.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { byDescription } from '../../support/choosing.js'
import { openEngine, until } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { EXACT, NARROW, OVERLAPPING, TO_IMPROVE, writeLibrary } from '../../support/overlapping.js'
import { writeFiles } from '../../support/sandbox.js'

const ORDER = { agent: choiceOf('claude'), setup: DEFAULT_SETUP, samples: 1 }

async function openLibrary(skills, scripts) {
  const app = await openEngine({ scripts: [...scripts, byDescription] })
  const root = writeLibrary(join(app.sandbox.root, 'library'), skills)
  await app.api.openFolder(root)
  await app.api.trustSkills(Object.keys(skills).map((name) => join(root, name)))
  return { ...app, root }
}

test('no folder that is opened cancels a routing run, and Cancel leaves nothing running', async () => {
  const { api, engine, sandbox, root, folder } = await openLibrary(OVERLAPPING, [
    { prompt: /./, steps: [{ hang: true }] },
  ])
  await api.startRouting({ ...ORDER, concurrency: 1 })
  await until(() => sandbox.model.requests.some(({ prompt }) => prompt))
  await expect(api.openFolder(folder)).rejects.toThrow('still running')
  await api.openFolder(join(root, 'moon'))
  await api.openFolder(root)
  expect(engine.state).toMatchObject({ skill: null, routing: { progress: { done: 0 } } })

  await api.cancelRouting()
  expect([engine.state.routing.progress, sandbox.agentProcesses(), readdirSync(sandbox.workspaces)]).toEqual([
    null,
    [],
    [],
  ])
  expect((await api.readRouting()).matrices.flatMap(({ pairs }) => pairs)).toEqual([])
  await api.openFolder(folder)
  expect(engine.state.library).toBe(null)
})

if (isFull) {
  test('a matrix does not pass while a skill’s cases cannot be read', async () => {
    const { api, engine, root } = await openLibrary({ moon: [NARROW], tides: [EXACT, ['High water at Cork?']] }, [])
    await api.startRouting({ ...ORDER, concurrency: 1 })
    await expect.poll(() => engine.state.routing.progress, { timeout: 40_000 }).toBe(null)
    expect(await api.readRouting()).toMatchObject({ matrices: [{ verdict: 'pass' }], faults: [] })
    writeFiles(root, { 'moon/cases.yaml': '- prompt: "Full moon?\n  should_trigger: [' })
    expect(await api.readRouting()).toMatchObject({ matrices: [{ verdict: 'not-measured' }], faults: { length: 1 } })
  })

  const ports = TO_IMPROVE.tides[1].map((prompt) => /at (\w+)/.exec(prompt)[1])
  /** It has the words of the prompts that the proposer was shown, and of no other. */
  const overfitted = ({ prompt }) => `At ${ports.filter((port) => prompt.includes(port)).join(' or ')}: high.`

  test.each([
    ['all-right', EXACT, () => NARROW, 0],
    ['no-gain', TO_IMPROVE.tides[0], () => 'Nothing that anyone asks.', 1],
    ['unconfirmed', TO_IMPROVE.tides[0], overfitted, 1],
  ])('an improvement that is %s keeps the current text', async (conclusion, current, propose, rounds) => {
    const proposer = {
      prompt: /^Propose a description/,
      steps: (turn) => [{ say: JSON.stringify({ description: propose(turn) }) }],
    }
    const skills = { ...TO_IMPROVE, tides: [current, TO_IMPROVE.tides[1]] }
    const { api, engine, root } = await openLibrary(skills, [proposer])
    await api.openFolder(join(root, 'tides'))
    await api.improveDescription({ ...ORDER, hasLibrary: true, rounds: 1 })
    await expect.poll(() => engine.state.improvement.stage, { timeout: 80_000 }).toBe('done')
    expect(engine.state.improvement).toMatchObject({ conclusion, rounds: { length: rounds } })
    expect(engine.state.skill.description).toBe(current)
  })
}
