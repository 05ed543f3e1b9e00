import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { addManualResult } from '../../../src/engine/store/manual-results'
import { openLibrary, skillFiles } from '../../support/board.js'
import { skillwalk } from '../../support/cli.js'
import { openEngine, until } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'

const withCase = (name, fields) => ({
  ...skillFiles(name),
  [`${name}/cases.yaml`]: JSON.stringify([{ prompt: `Help with ${name}?`, should_trigger: true, ...fields }]),
})

test('a row follows all that its release check reads, inside the skill or not', async () => {
  const app = await openLibrary({
    ...{ '.git/HEAD': '', 'data/log.csv': 'a', 'data/site/index.html': 'a', 'data/shape.json': '{}', 'notes/a.md': '' },
    ...withCase('fixture', { fixtures: ['data/log.csv'] }),
    ...{ ...skillFiles('shared'), 'shared/skillwalk.yaml': 'workspace: {shared: [../lib]}', 'lib/a.md': 'a' },
    ...withCase('project', { project: 'data/site' }),
    ...withCase('schema', { expected: { schema: 'data/shape.json' } }),
    ...skillFiles('mention', { body: 'Read [the notes](../notes/a.md).' }),
    'mention/skillwalk.yaml': 'gate: {max_warnings: 0}\nrules: {description-vague: off, case-coverage: off}',
    ...{ ...skillFiles('manual'), ...skillFiles('group/default'), ...skillFiles('imported'), ...skillFiles('kept') },
    'group/default/SKILL.md': skillFiles('default')['default/SKILL.md'],
    'manual/tests/test_it.py': 'def test_it(): pass',
  })
  const { api, engine, root } = app
  for (const name of ['fixture', 'project', 'schema', 'shared', 'mention', 'group/default', 'kept', 'manual'])
    await app.review(name, 'pass')
  await app.signOff('manual')
  const { skillId, facts } = await engine.gather()
  const elsewhere = await openEngine({ agents: [] })
  await elsewhere.api.openFolder(join(root, 'imported'))
  const { revision, gate } = await elsewhere.api.readRelease()
  await elsewhere.api.signOff(revision.id, { tester: 'Bo', note: '' }, [[gate.blockers[0].id, 'Known']])
  const text = await elsewhere.api.exportRecord('release', 'json', true)

  await api.openFolder(root)
  await app.settled()
  const isReady = ({ release }) => ['ready', 'signed-off'].includes(release.readiness)
  const ready = () => engine.state.library.rows.filter(isReady).map(({ path }) => path)
  expect(ready()).toEqual(['fixture', 'group/default', 'kept', 'manual', 'mention', 'project', 'schema', 'shared'])

  writeFiles(root, { 'data/log.csv': 'b', 'data/site/new.html': '', 'data/shape.json': '{"type": "array"}' })
  writeFiles(root, { 'lib/b.md': 'b', 'group/skillwalk.yaml': 'gate: {agents: [codex]}' })
  rmSync(join(root, 'notes', 'a.md'))
  addManualResult(engine.db, skillId, {
    ...{ id: '1', suite: 'pytest', name: 'test_it', steps: '', verdict: 'fail', note: '' },
    ...{ revision: facts.skill.revision, tester: 'Ann', testerId: '1', createdAt: new Date().toISOString() },
  })
  await api.importRecord({ name: 'record.json', text })
  await expect.poll(ready, { timeout: 40_000 }).toEqual(['imported', 'kept'])

  const { json } = await skillwalk(app.sandbox, ['gate', root, '--json'])
  expect((await app.settled()).map((row) => [row.checked.name, isReady(row), row.release.blockers])).toEqual(
    json.skills.map(({ name, ready, blockers }) => [name, ready, blockers.length]),
  )

  rmSync(join(root, 'data', 'log.csv'))
  const why = () => JSON.stringify(app.row('fixture').release.why)
  const stale = why()
  await until(() => why() !== stale)
  writeFiles(root, { 'data/log.csv': 'a' })
  await until(() => isReady(app.row('fixture')))
})
