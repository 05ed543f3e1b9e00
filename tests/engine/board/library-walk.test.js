import { expect, test } from 'vitest'
import { words } from '../../../src/messages/say'
import { until } from '../../support/engine.js'
import { MANUAL, openLibrary, skillFiles } from '../../support/board.js'
import { writeFiles } from '../../support/sandbox.js'

test('one walkthrough goes through what needs a person in every skill, and ends at the board', async () => {
  const app = await openLibrary({
    ...{ ...skillFiles('a'), ...skillFiles('b'), ...skillFiles('c', { prompts: ['One?', 'Two?'] }) },
    'b/skillwalk.yaml': 'targets: [{agent: claude, rule: gone.md}]',
  })
  const { api, engine, root } = app
  await app.review('a', 'pass')
  writeFiles(root, skillFiles('a', { prompts: ['Help with a?', 'And more?'] }))
  await api.openFolder(root)
  const rows = await app.settled()
  expect(rows.map(({ release }) => release.toWalk)).toEqual([1, 1, 2])
  const walk = () =>
    api.walkLibrary(
      rows.map(({ folder }) => folder),
      MANUAL,
      false,
    )
  const at = (prompt) =>
    until(() => engine.state.libraryWalk.phase === 'running' && app.attempt().case.prompt === prompt)

  await walk()
  await at('And more?')
  await app.judge('pass')
  await at('One?')
  await app.judge('fail')
  const { legs, ...progress } = engine.state.libraryWalk
  expect(progress).toEqual({ phase: 'running', at: 2, done: 3, passed: 1, failed: 1 })
  expect(legs.map(({ problem }) => problem && words(problem.message))).toEqual([
    null,
    expect.stringContaining('gone.md'),
    null,
  ])

  const unfinished = engine.state.walk.run.id
  await api.stopLibraryRun('walk')
  expect([engine.state.skill, engine.state.libraryWalk.phase]).toEqual([null, 'stopped'])
  await walk()
  await at('Two?')
  expect(engine.state.walk.run.id).toBe(unfinished)
  await app.judge('pass')
  await until(() => engine.state.libraryWalk.phase === 'ended')
  expect([engine.state.skill, engine.state.home.recent[0].folder]).toEqual([null, root])
  expect((await app.settled()).map(({ release }) => release.readiness)).toEqual(['ready', 'blocked', 'blocked'])
  const runs = engine.db.prepare('SELECT skill_name FROM runs WHERE finished_at NOT NULL ORDER BY 1').pluck().all()
  expect(runs).toEqual(['a', 'a', 'c'])
})
