// Each folder holds a database and its records as a release wrote them, from the scripted model, with the agent's own
// output trimmed. They are never made again: add a folder for each new format.
import Database from 'better-sqlite3'
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hashOf } from '../../src/engine/files/hash'
import { makeRecord } from '../../src/engine/records'
import { importRecords } from '../../src/engine/records/import'
import { SEVERAL_MODELS_VERSION } from '../../src/engine/records/version'
import { openDatabase } from '../../src/engine/store/database'
import { MIGRATIONS } from '../../src/engine/store/migrations'
import { skillOfRun } from '../../src/engine/store/runs'
import { tempFolder } from '../support/skills.js'

const FOLDERS = globSync(join(import.meta.dirname, 'format-*'))
// An interval is worked out, not stored, and format 1's took repeats of a case as independent.
const stored = (key, value) => (key === 'interval' ? undefined : value)
const recordsIn = (folder) =>
  globSync(join(folder, '*.json')).map((name) => ({ name, ...JSON.parse(readFileSync(name, 'utf8'), stored) }))

function copyOf(folder) {
  const copy = tempFolder()
  cpSync(join(folder, 'skillwalk.db'), join(copy, 'skillwalk.db'))
  return openDatabase(copy)
}

describe.each(FOLDERS)('%s', (folder) => {
  const records = recordsIn(folder)
  async function expectWhole(db) {
    expect(records.map(({ run }) => run.kind).sort()).toEqual(['sampling', 'walkthrough'])
    for (const { name, ...record } of records) {
      const skill = { skillId: skillOfRun(db, record.run.id), release: null, scripts: [], checklist: null }
      const again = JSON.parse(
        await makeRecord(db, { ...skill, extent: { runIds: [record.run.id] }, format: 'json', masksFor: null }),
      )
      expect(again, name).toMatchObject({ ...record, checksum: expect.any(String) })
    }
  }

  test('the database opens, whole', () => expectWhole(copyOf(folder)))

  test('the records import, whole', async () => {
    const db = openDatabase(tempFolder())
    importRecords(
      db,
      records.map(({ name }) => ({ name })),
    )
    await expectWhole(db)
  })

  test('migrated, it has the tables of a new database', () => {
    const schemaOf = (db) => db.prepare('SELECT sql FROM sqlite_schema ORDER BY name').pluck().all()
    expect(schemaOf(copyOf(folder))).toEqual(schemaOf(openDatabase(tempFolder())))
  })
})

test('the present formats are among them', () => {
  // A database's `user_version` is the four bytes at offset 60.
  const versions = FOLDERS.map((folder) => [
    readFileSync(join(folder, 'skillwalk.db')).readUInt32BE(60),
    Math.max(...recordsIn(folder).map(({ version }) => version)),
  ])
  expect(versions).toContainEqual([MIGRATIONS.length, SEVERAL_MODELS_VERSION])
})

// Format 1 stored a case with no label as a boundary. Format 2 does so only for one that is marked.
test.each([
  ['format-1', 2, 4],
  ['format-2', 1, 1],
])('with misses at boundaries from %s, the trigger rate is %i of %i', async (format, count, of) => {
  const folder = join(import.meta.dirname, format)
  const [copy, name] = [tempFolder(), join(tempFolder(), 'sampling.json')]
  const unlabelled = (text) => text.replaceAll('"expect":"no-trigger"', '"expect":"unspecified"')
  cpSync(join(folder, 'skillwalk.db'), join(copy, 'skillwalk.db'))
  const old = new Database(join(copy, 'skillwalk.db')).function('unlabelled', unlabelled)
  old
    .exec(
      'DELETE FROM digests; UPDATE run_cases SET snapshot = unlabelled(snapshot); UPDATE attempts SET snapshot = unlabelled(snapshot)',
    )
    .close()
  const record = { ...JSON.parse(readFileSync(join(folder, 'sampling.json'), 'utf8')), checksum: undefined }
  const text = unlabelled(JSON.stringify(record))
  writeFileSync(name, JSON.stringify({ ...JSON.parse(text), checksum: hashOf(text) }))
  const imported = openDatabase(tempFolder())
  importRecords(imported, [{ name }])
  for (const db of [openDatabase(copy), imported]) {
    const skill = { skillId: skillOfRun(db, record.run.id), release: null, scripts: [], checklist: null }
    const again = await makeRecord(db, {
      ...skill,
      extent: { runIds: [record.run.id] },
      format: 'json',
      masksFor: null,
    })
    expect(JSON.parse(again).agents[0].figures.triggerRate).toMatchObject({ count, of })
  }
})
