// Tests that a suite leaves to a person.
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeRecord } from '../../src/engine/records'
import { importRecords } from '../../src/engine/records/import'
import { onDiskOf } from '../../src/engine/records/source'
import { openDatabase } from '../../src/engine/store/database'
import { loadManualResults } from '../../src/engine/store/manual-results'
import { openEngine, until } from '../support/engine.js'
import { VENV } from '../support/sandbox.js'
import { skillText, tempFolder } from '../support/skills.js'

const SUITE =
  'import pytest\n\n@pytest.mark.manual\ndef test_shore():\n    """Check it at the shore."""\n\ndef test_sum():\n    pass\n'

test('a recorded failure blocks until the test is done again, and travels in records', async () => {
  const { api, engine, folder, sandbox, walk } = await openEngine({
    ...{ agents: [], confines: true, files: { 'tests/test_tides.py': SUITE } },
    cases: [{ prompt: 'Low water?', should_trigger: true }],
    before: ({ root }) => symlinkSync(VENV, join(root, 'skills/tides/.venv')),
  })
  await until(() => engine.state.scripts.state === 'done')
  await walk('manual')
  async function standing() {
    const { manual, gate } = await api.readRelease()
    return [manual[0].state, gate.blockers.filter(({ source }) => source === 'scripts').map(({ cause }) => cause.code)]
  }
  const { manual, revision } = await api.readRelease()
  const [{ suite, name, steps }] = manual
  const record = (verdict, note = '') => api.recordManual(revision.id, { suite, name, steps, verdict, note })
  expect(await standing()).toEqual(['never-run', []])

  await api.setTester('Ann', false)
  await record('fail', '=The gauge disagrees')
  await api.setTester('Bo', true)
  await record('pass')
  expect(await standing()).toEqual(['fail', ['manual-failed']])

  const onDisk = onDiskOf(await engine.gather(), engine.bench.skill.inspection)
  const exported = async (format) =>
    String(await makeRecord(engine.db, { ...onDisk, extent: 'release', format, masksFor: sandbox.env }))
  for (const format of ['html', 'md', 'csv', 'junit', 'json'])
    expect(await exported(format), format).toMatch(/Ann.*The gauge disagrees|The gauge disagrees.*Ann/)
  const [path, elsewhere] = [join(tempFolder(), 'record.json'), openDatabase(tempFolder())]
  writeFileSync(path, await exported('json'))
  importRecords(elsewhere, [{ name: path }], 'there')
  expect(loadManualResults(elsewhere, 'there')).toEqual(loadManualResults(engine.db, onDisk.skillId))

  writeFileSync(join(folder, 'SKILL.md'), `${skillText()}\nMind the gauge.\n`)
  await expect(record('pass')).rejects.toThrow(/changed just now/)
  await until(async () => (await api.readRelease()).scripts !== null)
  expect(await standing()).toEqual(['stale', ['manual-stale']])
  await api.recordManual((await api.readRelease()).revision.id, { suite, name, steps, verdict: 'pass', note: '' })
  expect(await standing()).toEqual(['pass', []])
})
