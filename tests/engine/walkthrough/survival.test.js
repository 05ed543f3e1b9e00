import cmdShim from 'cmd-shim'
import { realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { choiceOf, DEFAULT_SAMPLING, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { skillwalk } from '../../support/cli.js'
import { openEngine, until } from '../../support/engine.js'
import { worded } from '../../support/words.js'

const cases = ['one', 'two', 'three'].map((id) => ({ id, prompt: `Tide ${id}?`, should_trigger: true }))
const scripts = [{ prompt: 'Tide', steps: [{ skill: 'tides' }, { say: '10:42' }] }]
const PASS = { verdict: 'pass', score: 4, note: '', ticks: [] }

test.each([
  ['deleted', (folder) => rmSync(folder, { recursive: true })],
  ['renamed', (folder) => renameSync(folder, `${folder}-moved`)],
])('with its folder %s, both kinds of run go on, on the revision that they pinned', async (_, remove) => {
  const { api, engine, folder, walk, judged, attempt, run } = await openEngine({ cases, scripts })
  await walk('claude')
  await api.startSampling([choiceOf('claude')], DEFAULT_SETUP, { ...DEFAULT_SAMPLING, samples: 1, concurrency: 1 })
  remove(folder)
  await until(() => engine.state.skill.problem)
  expect(worded(engine.state.skill.problem)).toMatchObject({
    message: `There is no folder at ${folder}.`,
    remedy: expect.stringContaining('moved'),
  })

  await judged()
  await api.saveReview(attempt().id, PASS)
  expect([(await judged()).outcome, attempt().case.id]).toEqual(['loaded', 'two'])
  await expect(api.runCase('two')).rejects.toThrow('There is no folder')
  await engine.samplings.settled
  expect(engine.state.sampling.samples.map(({ outcome }) => outcome)).toEqual(['loaded', 'loaded', 'loaded'])
  expect(await api.exportRecord({ runIds: [run().id] }, 'md', true)).toContain('1 of 3: 1 pass')
  await expect(api.archiveRecord({ runIds: [run().id] }, true)).rejects.toThrow('There is no folder')
})

test('the app and two `skillwalk run` commands write at once, and lose nothing', async () => {
  const { api, engine, sandbox, folder, walk, attempt } = await openEngine({ cases, scripts })
  await walk('manual')
  const { id } = attempt()
  await api.stateOutcome(id, 'loaded', '')
  let isOver = false
  const runs = Promise.all(
    [1, 2].map(() =>
      skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--all-samples', '--samples', '2', '--json']),
    ),
  ).finally(() => (isOver = true))
  let reviews = 0
  for (; !isOver; reviews++) {
    await api.saveReview(id, { ...PASS, note: `Note ${reviews}` })
    await new Promise((resolve) => setTimeout(resolve, 50))
  }
  expect((await runs).map(({ status }) => status)).toEqual([0, 0])
  expect(api.readAttempt(id).reviews).toHaveLength(reviews)
  expect((await api.listRuns()).filter(({ kind }) => kind === 'sampling').map(({ attempts }) => attempts)).toEqual([
    6, 6,
  ])
  expect(engine.db.pragma('integrity_check', { simple: true })).toBe('ok')
})

test.each([
  ['stdout', '', 'more than 32 MB at once'],
  ['stderr', '>&2', 'exited with code 3'],
])('a headless agent that prints 200 MB to %s is not measured', async (_, redirect, reason) => {
  const { sample } = await openEngine({
    cases: cases.slice(0, 1),
    before({ bin }) {
      const [link, real] = [join(bin, 'claude'), realpathSync(join(bin, 'claude'))]
      rmSync(link)
      const flood = `head -c 200000000 /dev/zero | tr '\\0' x ${redirect}; exit 3`
      writeFileSync(link, `#!/bin/sh\ncase "$*" in *--session-id*) ${flood};; esac\nexec '${real}' "$@"\n`, {
        mode: 0o755,
      })
    },
  })
  const { samples } = await sample('claude')
  expect(samples).toMatchObject([{ outcome: 'not-measured', reason: { message: expect.stringContaining(reason) } }])
})

test.each(['claude', 'codex'])(
  '%s is started through what its Windows shim names, live and headless',
  async (agent) => {
    const prompt = 'Tide " & echo %PATH% ^ |'
    const { api, sandbox, sample, walk, judged } = await openEngine({
      cases: [{ prompt, should_trigger: true }],
      scripts,
      agents: [agent],
    })
    await cmdShim(realpathSync(join(sandbox.bin, agent)), join(sandbox.root, agent))
    await api.setAgentPath(agent, join(sandbox.root, `${agent}.cmd`))
    expect((await sample(agent)).samples).toMatchObject([{ outcome: 'loaded' }])
    await walk(agent)
    expect((await judged()).outcome).toBe('loaded')
    expect(new Set(sandbox.model.requests.flatMap((request) => request.prompt ?? []))).toEqual(new Set([prompt]))
  },
)
