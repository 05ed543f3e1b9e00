import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { apiOf } from '../../../src/engine/api'
import { libraryRows } from '../../../src/engine/board/kept-rows'
import { getSetting } from '../../../src/engine/store/settings'
import { Engine } from '../../../src/engine/workbench/engine'
import { words } from '../../../src/messages/say'
import { skillwalk } from '../../support/cli.js'
import { until } from '../../support/engine.js'
import { MANUAL, openLibrary, skillFiles } from '../../support/board.js'
import { writeFiles } from '../../support/sandbox.js'

const SCRIPT_CASE = '- {name: runs, script: scripts/t.js, exit_code: 0}'

test('the board says of each skill what the release check says, and a broken skill stops no other', async () => {
  const names = ['failed', 'ready', 'signed', 'stale', 'waived', 'new', 'scripted']
  const app = await openLibrary({
    ...Object.assign({}, ...names.map((name) => skillFiles(name))),
    ...{ 'scripted/scripts/t.js': '', 'scripted/tests/scripts.yaml': SCRIPT_CASE },
    ...{ 'broken/SKILL.md': 'No front matter.', 'bare/SKILL.md': skillFiles('bare')['bare/SKILL.md'] },
  })
  for (const name of ['ready', 'signed', 'stale', 'scripted']) await app.review(name, 'pass')
  for (const name of ['failed', 'waived']) await app.review(name, 'fail')
  for (const name of ['signed', 'waived']) await app.signOff(name)
  writeFiles(app.root, skillFiles('stale', { body: 'Do it differently.' }))
  await app.api.openFolder(app.root)
  const rows = await app.settled()

  expect(rows.map(({ path, release }) => `${path} ${release.readiness} ${release.step}`)).toEqual([
    'bare untested add-cases',
    'broken blocked fix-checks',
    'failed blocked see-failure',
    'new untested walk',
    'ready ready sign-off',
    'scripted untested run-scripts',
    'signed signed-off export',
    'stale stale walk',
    'waived signed-off export',
  ])
  expect(app.row('ready').release).toMatchObject({ cases: { passed: 1 }, triggerRate: { count: 1, of: 1 }, toWalk: 0 })
  const { skills } = (await skillwalk(app.sandbox, ['gate', app.root, '--json'])).json
  for (const [index, { release }] of rows.entries()) {
    const json = skills[index]
    expect([['ready', 'signed-off'].includes(release.readiness), release.blockers, words(release.why)]).toEqual([
      json.ready,
      json.blockers.length,
      json.blockers[0]?.message ?? '',
    ])
    expect([release.signedBy, release.triggerRate]).toEqual([json.signOff?.tester ?? null, json.figures.triggerRate])
  }
})

test('a kept row is shown at once, and is current only if nothing that it rests on has changed', async () => {
  const key = 'mauve7harbour'
  const app = await openLibrary({
    ...{ '.git/HEAD': '', 'rule.md': 'Use skills.', ...skillFiles('secret', { prompts: [`Log in with ${key}`] }) },
    'secret/.env': `API_TOKEN=${key}`,
    ...Object.assign({}, ...['edited', 'kept', 'pinned', 'tested'].map((name) => skillFiles(name))),
  })
  const { api, engine, root } = app
  for (const name of ['edited', 'kept', 'tested']) await app.review(name, 'pass')
  await app.review('pinned', 'pass', { ...DEFAULT_SETUP, rule: 'Use skills.', ruleFile: join(root, 'rule.md') })
  await api.openFolder(root)
  await app.settled()
  expect(words(app.row('secret').release.why)).toContain(key)
  await api.closeLibrary()
  expect(getSetting(engine.db, `library.${root}`)).not.toContain(key)

  writeFiles(root, { ...skillFiles('edited', { body: 'Other words.' }), ...skillFiles('wind') })
  writeFiles(root, { 'rule.md': 'Never use skills.', 'tests/tested/test_it.py': 'def test_it(): pass' })
  await api.openFolder(root)
  const shown = () => engine.state.library.rows.map(({ release, isCurrent }) => isCurrent && release.readiness)
  expect(engine.state.library.rows.map(({ release }) => release?.readiness)).toEqual([
    ...['ready', 'ready', 'ready', 'untested', 'ready'],
    undefined,
  ])
  // Whatever a window could be sent on the way.
  const everReady = new Set()
  while (engine.state.library.isChecking) {
    shown().forEach((readiness, index) => readiness === 'ready' && everReady.add(index))
    await new Promise((resolve) => setTimeout(resolve))
  }
  expect([...everReady].filter((index) => index !== 1)).toEqual([])
  expect(shown()).toEqual(['stale', 'ready', 'stale', 'untested', 'untested', 'untested'])

  await api.openFolder(join(root, 'kept'))
  await api.closeSkill()
  expect(shown()).not.toContain('ready')
  await app.settled()
  await api.closeLibrary()
  await api.forgetFolder(root)
  expect(libraryRows(engine.db, root)).toEqual([])
})

test('an open board notices edits, and the reviews and sign-offs of another process', async () => {
  const app = await openLibrary({ '.git/HEAD': '', ...skillFiles('tides'), ...skillFiles('waves', { prompts: [] }) })
  const { root, sandbox } = app
  const becomes = (readiness) => until(() => app.row('tides').release.readiness === readiness)
  await app.api.openFolder(root)
  await app.settled()

  const other = new Engine({ dataFolder: sandbox.data, env: app.engine.options.env })
  const api = apiOf(other)
  await api.openFolder(join(root, 'tides'))
  await api.startWalkthrough(choiceOf('manual'), MANUAL.setup, false)
  const { id } = other.state.walk.run.cases[0].attempts[0]
  await api.stateOutcome(id, 'loaded', '')
  await api.saveReview(id, { verdict: 'pass', score: null, note: '', ticks: [] })
  await becomes('ready')
  await api.signOff((await api.readRelease()).revision.id, { tester: 'Ann', note: '' }, [])
  await other.close()
  await becomes('signed-off')

  writeFiles(root, { 'evals/waves.json': JSON.stringify([{ query: 'How high is the swell?', should_trigger: true }]) })
  writeFiles(root, { 'skillwalk.yaml': 'targets: [{agent: codex}]' })
  await becomes('untested')
  await until(() => app.row('waves').checked.cases === 1)
  rmSync(join(root, 'waves'), { recursive: true })
  await until(() => app.engine.state.library.rows.length === 1)
})
