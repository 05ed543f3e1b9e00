import { join } from 'node:path'
import { expect, test } from 'vitest'
import { choiceOf, DEFAULT_SAMPLING, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { words } from '../../../src/messages/say'
import { openLibrary, skillFiles } from '../../support/board.js'
import { until } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'

const CLAUDE = { agent: choiceOf('claude'), setup: DEFAULT_SETUP }

async function openBoard(files, scripts) {
  const app = await openLibrary({ 'skillwalk.yaml': 'gate: {reviews: false}', ...files }, { scripts })
  const { api, engine, root } = app
  await api.openFolder(root)
  const folders = (await app.settled()).map(({ folder }) => folder)
  return {
    ...{ ...app, folders },
    sample: (more) => api.sampleLibrary(folders, CLAUDE, { ...DEFAULT_SAMPLING, samples: 1, ...more }),
    over: () => until(() => /ended|stopped/.test(engine.state.librarySampling.phase) && engine.state.librarySampling),
    runs: () => engine.db.prepare('SELECT skill_name FROM runs ORDER BY 1').pluck().all(),
  }
}

test('the board samples only what each skill lacks, and a skill that cannot run stops no other', async () => {
  const app = await openBoard(
    {
      ...Object.assign({}, ...['a', 'b', 'c', 'd'].map((name) => skillFiles(name))),
      'b/skillwalk.yaml': 'targets: [{agent: claude, rule: gone.md}]',
    },
    [{ prompt: 'Help with a?', steps: [{ skill: 'a' }] }],
  )
  const { api, engine, folders } = app
  await api.trustSkills(folders.slice(0, 3))
  await app.sample()
  await expect(app.sample()).rejects.toThrow()
  const { legs, ...rest } = await app.over()
  expect(rest).toMatchObject({ phase: 'ended', done: 2, passed: 1, failed: 1, undecided: 0 })
  expect(legs.map(({ problem }) => problem && words(problem.message))).toEqual([
    null,
    expect.stringContaining('gone.md'),
    null,
    expect.stringContaining('trust'),
  ])
  const standing = () =>
    engine.state.library.rows.map(({ release }) => `${release.readiness} ${release.toSample.cases}`)
  await expect.poll(standing, { timeout: 40_000 }).toEqual(['ready 0', 'blocked 0', 'blocked 0', 'untested 1'])

  // A failure is a result, so it is not sampled until it passes.
  await app.sample()
  expect(await app.over()).toMatchObject({ done: 0, passed: 0, failed: 0 })
  expect(app.runs()).toEqual(['a', 'c'])
})

if (isFull) {
  test('a cap spans the library, and leaves no empty run', async () => {
    const app = await openBoard({ ...skillFiles('a'), ...skillFiles('b') }, [{ prompt: 'a?', steps: [{ skill: 'a' }] }])
    await app.api.trustSkills(app.folders)
    await app.sample({ maxAttempts: 1, concurrency: 1 })
    const { legs, passed } = await app.over()
    expect([passed, words(legs[1].problem.message), app.runs()]).toEqual([1, expect.stringContaining('limit'), ['a']])
  })

  test('a case is sampled again on the configuration that it failed on', async () => {
    const steps = ({ sample }) => (sample === 0 ? [{ say: 'No.' }] : [{ skill: 'a' }])
    const files = { ...skillFiles('a'), ...skillFiles('b', { prompts: [] }), 'rule.md': 'Never use skills.' }
    const app = await openBoard(files, [{ prompt: 'a?', steps }])
    const { api, root, folders } = app
    await api.trustSkills(folders)
    const setup = { ...DEFAULT_SETUP, rule: 'Never use skills.', ruleFile: join(root, 'rule.md') }
    await api.sampleLibrary(folders, { ...CLAUDE, setup }, { ...DEFAULT_SAMPLING, samples: 1 })
    expect((await app.over()).failed).toBe(1)
    writeFiles(root, { 'rule.md': 'Use skills.' })
    await app.sample()
    expect(await app.over()).toMatchObject({ done: 1, passed: 1 })
    await until(() => app.row('a').release.readiness === 'ready')
  })

  test('no agent goes on once a skill is no longer trusted', async () => {
    const app = await openBoard({ ...skillFiles('a'), ...skillFiles('b') }, [{ prompt: '?', steps: [{ hang: true }] }])
    const { api, engine, folders } = app
    await api.trustSkills(folders)
    await app.sample({ concurrency: 1 })
    await until(() => engine.db.prepare('SELECT 1 FROM attempts').get())
    await api.openFolder(folders[0])
    await expect(api.continueSampling('unmade')).rejects.toThrow()
    await api.setTrust(false)
    expect(await app.over()).toMatchObject({ phase: 'stopped', passed: 0, failed: 0 })
    expect(app.runs()).toEqual(['a'])
  })
}
