// A record is read and stored in parts, and still shows whole or not at all.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { closeAbandonedAttempts } from '../../src/engine/attempts/recovery'
import { makeRecord } from '../../src/engine/records'
import { importRecords } from '../../src/engine/records/import'
import { readRecord } from '../../src/engine/records/read-record'
import { OpenRecord } from '../../src/engine/records/record-file'
import { openDatabase } from '../../src/engine/store/database'
import { preloading } from '../../src/engine/store/preload'
import { skillOfRun } from '../../src/engine/store/runs'
import { skillsNamed, skillsWith } from '../../src/engine/store/skills'
import { largeRecord, sealed } from '../support/large-records.js'
import { tempFolder } from '../support/skills.js'

function emptyStore(folder = tempFolder()) {
  const db = openDatabase(folder)
  onTestFinished(() => db.close())
  return db
}

function saved(text) {
  const name = join(tempFolder(), 'record.json')
  writeFileSync(name, text)
  return { name }
}

const rowsIn = (db) =>
  ['runs', 'attempts', 'events', 'attempt_output', 'reviews', 'blobs', 'revisions'].map((table) =>
    db.prepare(`SELECT count(*) FROM ${table}`).pluck().get(),
  )

function bulkOf({ cases, blobs }) {
  const attempts = cases.flatMap((entry) => entry.attempts).sort((a, b) => a.id.localeCompare(b.id))
  return JSON.stringify([
    attempts.map((each) => [each.id, each.transcript, each.recording, each.evidence, each.reviews.length]),
    attempts.flatMap(({ files }) => files.map(({ hash }) => blobs[hash])),
  ])
}

async function expectStored(db, record) {
  const skill = {
    skillId: skillOfRun(db, record.run.id),
    skillName: 'tides',
    release: null,
    scripts: [],
    checklist: null,
  }
  const again = await makeRecord(db, { ...skill, extent: { runIds: [record.run.id] }, format: 'json', masksFor: null })
  expect(bulkOf(JSON.parse(again)) === bulkOf(record)).toBe(true)
}

const escaped = (text) => text.replace(/[^ -~\s]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`)
const LAYOUTS = {
  'as exported': (text) => text,
  'indented, with a mark and CRLF': (text) =>
    `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`,
  'in ASCII, with escaped slashes': (text) => escaped(text).replaceAll('/', '\\/'),
}

test.each(['transcript', 'recording', 'file', 'evidence'])(
  'a long %s arrives whole, however it is laid out',
  async (bulk) => {
    const record = largeRecord({ attempts: 1, bulk, bytes: 700_000 })
    for (const layOut of Object.values(LAYOUTS)) {
      const db = emptyStore()
      importRecords(db, [saved(layOut(sealed(record)))])
      await expectStored(db, record)
    }
  },
)

test.each(['🌊', '\\', '"', '潮'])(
  'a transcript of nothing but %s is not broken between its parts',
  async (character) => {
    const record = largeRecord({ attempts: 1 })
    record.cases[0].attempts[0].transcript = character.repeat(200_001)
    for (const text of [sealed(record), escaped(sealed(record))]) {
      const db = emptyStore()
      importRecords(db, [{ name: 'record.json', text }])
      await expectStored(db, record)
    }
  },
)

test('a record that is cut or altered anywhere is refused, and leaves nothing', () => {
  const text = sealed(largeRecord({ attempts: 2, bulk: 'file', bytes: 300_000 }))
  const db = emptyStore()
  const put = (spoilt) => () => importRecords(db, [{ name: 'record.json', text: spoilt }])
  const places = Array.from({ length: 20 }, (_, index) => [100 + index * 450, text.length - 3 - index * 30_000]).flat()
  for (const at of places) {
    expect(put(text.slice(0, at)), `cut at ${at}`).toThrow('cut short')
    expect(put(`${text.slice(0, at)}7${text.slice(at)}`), `altered at ${at}`).toThrow(/altered|damaged/)
  }
  expect(rowsIn(db)).toEqual([0, 0, 0, 0, 0, 0, 0])
})

test('a file that is replaced while it is being imported is refused', () => {
  const source = saved(sealed(largeRecord({ attempts: 2 })))
  const [db, opened] = [emptyStore(), new OpenRecord(source)]
  onTestFinished(() => opened.close())
  const record = readRecord(opened)
  writeFileSync(source.name, '{}')
  expect(() => preloading(db, [record], () => null)).toThrow('changed while it was being read')
  expect(rowsIn(db)).toEqual([0, 0, 0, 0, 0, 0, 0])
})

test('until its last write an import is of no skill, and another start leaves it alone', () => {
  const folder = tempFolder()
  const [db, other, record] = [emptyStore(folder), emptyStore(folder), largeRecord({ attempts: 3 })]
  const incoming = readRecord(new OpenRecord({ name: 'record.json', text: sealed(record) }))
  preloading(db, [incoming], () => {
    closeAbandonedAttempts(other)
    expect(rowsIn(other).slice(0, 2)).toEqual([1, 3])
    expect([skillsNamed(other, record.skill.name), skillsWith(other, record.skill.revision)]).toEqual([[], []])
  })
  closeAbandonedAttempts(other)
  expect(rowsIn(other)).toEqual([0, 0, 0, 0, 0, 0, 0])
})

test.each([
  ['one after the other', (db, sources) => sources.forEach((source) => importRecords(db, [source]))],
  ['together', importRecords],
])('an early export of a run and a later one come to the later, %s', async (_, put) => {
  const record = largeRecord({ attempts: 9, bulk: 'file', bytes: 100 })
  const early = structuredClone(record)
  early.run.finishedAt = null
  for (const entry of early.cases) entry.attempts.splice(1)
  const [db, alone] = [emptyStore(), emptyStore()]
  put(db, [early, record].map(sealed).map(saved))
  importRecords(alone, [saved(sealed(record))])
  await expectStored(db, record)
  expect([rowsIn(db), db.prepare('SELECT finished_at FROM runs').pluck().get()]).toEqual([
    rowsIn(alone),
    record.run.finishedAt,
  ])
})
