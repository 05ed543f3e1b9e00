import { describe, expect, onTestFinished, test } from 'vitest'
import { ownerOf } from '../../../src/engine/store/runs'
import { skillwalk } from '../../support/cli.js'
import { openEngine, until } from '../../support/engine.js'

/** `skillwalk run`, held in the middle of its one attempt, beside an app that was open before it. */
async function whileSampling() {
  const { api, engine, sandbox, folder } = await openEngine({
    cases: [{ prompt: 'Moon?', should_trigger: false }],
    scripts: [{ prompt: 'Moon', steps: [{ hang: true }] }],
  })
  const run = (...flags) => skillwalk(sandbox, ['run', folder, ...flags])
  const sampler = run('--agent', 'claude', '--samples', '1')
  async function kill() {
    sampler.child.kill('SIGKILL')
    await sampler
    await until(() => sandbox.agentProcesses().length === 0)
  }
  onTestFinished(kill)
  await until(() => sandbox.model.requests.some(({ prompt }) => prompt?.includes('Moon')))
  sandbox.model.scripts.length = 0
  const [{ id }] = await api.listRuns()
  return { api, db: engine.db, id, run, kill }
}

test('a living sampler’s run can be neither resumed nor deleted', async () => {
  const { api, db, id, run } = await whileSampling()
  const owner = ownerOf(db, id)
  expect(await run('--resume')).toMatchObject({ status: 2, stderr: expect.stringMatching(/another/i) })
  await expect(api.deleteRuns([id], '')).rejects.toThrow('still in progress')
  expect([ownerOf(db, id), await api.listRuns()]).toMatchObject([owner, [{ id }]])
})

describe.each([
  ['as it was left', false],
  ['now the id of a living process', true],
])('a killed sampler’s run, whose owner is %s,', (_, isReused) => {
  async function killed() {
    const sampling = await whileSampling()
    const { db, id, kill } = sampling
    await kill()
    expect(ownerOf(db, id)).not.toBeNull()
    if (isReused) for (const table of ['runs', 'attempts']) db.prepare(`UPDATE ${table} SET owner = ?`).run(process.pid)
    return sampling
  }

  test('can be resumed', async () => {
    const { db, id, run } = await killed()
    expect(await run('--resume', '--json')).toMatchObject({
      status: 0,
      json: { runId: id, cases: [{ verdict: 'pass' }] },
    })
    expect(ownerOf(db, id)).toBeNull()
  })

  test('can be deleted', async () => {
    const { api, id } = await killed()
    await api.deleteRuns([id], '')
    expect(await api.listRuns()).toEqual([])
  })
})
