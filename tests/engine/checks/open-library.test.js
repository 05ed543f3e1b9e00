import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { libraryRows } from '../../../src/engine/store/folders'
import { openEngine, until } from '../../support/engine.js'
import { skillText } from '../../support/skills.js'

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
