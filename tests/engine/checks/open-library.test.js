import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { keepLibraryRows, libraryRows } from '../../../src/engine/store/folders'
import { words } from '../../../src/messages/say'
import { openEngine, until } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder } from '../../support/skills.js'

test('a library that is opened again shows its last results, marked as such, and then the present ones', async () => {
  const { api, engine, folder, sandbox } = await openEngine({ agents: [] })
  const root = dirname(folder)
  const errors = () => engine.state.library.rows.map(({ checked }) => checked?.counts.error)
  sandbox.writeSkill('waves', { 'SKILL.md': skillText().replace('tides', 'waves') })
  await api.openFolder(root)
  expect([engine.state.library.isRecalled, errors()]).toEqual([false, [undefined, undefined]])
  await until(() => libraryRows(engine.db, root).length === 2)
  await api.closeLibrary()

  sandbox.writeSkill('waves', { 'SKILL.md': 'No front matter.' })
  sandbox.writeSkill('wind', { 'SKILL.md': skillText().replace('tides', 'wind') })
  await api.openFolder(root)
  expect([engine.state.library.isRecalled, errors()]).toEqual([true, [0, 0, undefined]])
  await until(() => !engine.state.library.isChecking)
  expect([engine.state.library.isRecalled, errors()]).toEqual([false, [0, 1, 0]])

  await api.closeLibrary()
  await api.forgetFolder(root)
  expect(libraryRows(engine.db, root)).toEqual([])
})

test('an open library notices a new case file outside the skill’s folder', async () => {
  const { api, engine } = await openEngine({ agents: [] })
  const root = writeFiles(tempFolder(), {
    ...{ '.git/HEAD': '', 'skills/tides/SKILL.md': skillText() },
    'skills/waves/SKILL.md': skillText().replace('tides', 'waves'),
  })
  const cases = () => engine.state.library.rows.map(({ checked }) => checked?.cases)
  await api.openFolder(root)
  await until(() => !engine.state.library.isChecking)
  expect(cases()).toEqual([0, 0])
  writeFiles(root, { 'evals/waves.json': JSON.stringify([{ query: 'How high is the swell?', should_trigger: true }]) })
  await until(() => cases()[1] === 1)
  expect(cases()).toEqual([0, 1])
})

test('rows that were saved with their messages as plain text are still recalled', async () => {
  const { api, engine, folder, sandbox } = await openEngine({ agents: [] })
  const root = dirname(folder)
  sandbox.writeSkill('waves', { 'SKILL.md': 'No front matter.' })
  const counts = { error: 1, warning: 0, note: 0 }
  const checked = { name: 'tides', description: '', counts, worst: '`name` is empty.', cases: 0, scripts: 0 }
  keepLibraryRows(engine.db, root, [{ folder, path: 'tides', checked }])
  await api.openFolder(root)
  expect(words(engine.state.library.rows[0].checked.worst)).toBe('`name` is empty.')
})
