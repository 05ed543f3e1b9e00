import { chromium } from '@playwright/test'
import Ajv from 'ajv/dist/2020'
import { createHash, randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Papa from 'papaparse'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { LIMITS } from '../../../src/domain/model/limits'
import { OVERALL } from '../../../src/domain/model/rubric'
import { RECORD_FORMATS } from '../../../src/domain/contract/record-formats'
import { findBrowser } from '../../../src/engine/delivery/page'
import { makeRecord, saveRecord } from '../../../src/engine/records'
import { importRecords } from '../../../src/engine/records/import'
import { RecordFile } from '../../../src/engine/records/schema'
import { withDescription } from '../../../src/engine/release/description'
import { originalFile } from '../../../src/engine/attempts/originals'
import { amendReview } from '../../../src/engine/attempts/reviewing'
import { openDatabase } from '../../../src/engine/store/database'
import { loadRevisionFiles, saveRevision } from '../../../src/engine/store/revisions'
import { skillOfRun } from '../../../src/engine/store/runs'
import { getSetting, setSetting } from '../../../src/engine/store/settings'
import { isFull } from '../../support/full.js'
import { ROOT, writeFiles } from '../../support/sandbox.js'
import { tempFolder } from '../../support/skills.js'
import { LOAD, shareEngine } from '../agents/fixtures.js'

const HOSTILE =
  '=cmd|x </script><script>document.title=1</script> ]]> "<img src=x onerror=alert(1)> \u001b[31m\u0008 退潮'
const TOKEN = ['ghp', 'k3J9xQ2mZ7pL4vB8nR1tY6wE5uI0oA3sD9fG'].join('_')
const OWN = 'plain-words-in-a-variable'
const IN_SETTINGS = 'plain-words-in-the-settings'
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"/>'
const MAKE = `const fs = require('fs'); fs.writeFileSync('a.svg', '${SVG}'); fs.writeFileSync('a.html', '<script>alert(1)</script><img src="http://a.invalid/">')
fs.writeFileSync('keys.txt', '${TOKEN} ' + process.env.HOME + '/notes'); fs.writeFileSync('big.bin', require('crypto').randomBytes(3e6))`

const app = shareEngine(
  {
    env: { TIDE_API_KEY: OWN },
    before: ({ home }) =>
      writeFiles(home, { '.claude/settings.json': JSON.stringify({ env: { TIDE_API_KEY: IN_SETTINGS } }) }),
    files: {
      'scripts/make.js': MAKE,
      'manual_cases.md': '# Mine\n## Should not trigger\n* Why the moon?\n- [x] Wrongly loads\n',
    },
    cases: [{ id: 'hostile', prompt: HOSTILE, should_trigger: true, contains: HOSTILE.slice(0, 30) }],
    scripts: [
      {
        prompt: '=cmd',
        steps: [
          LOAD,
          { bash: 'node {skill}/scripts/make.js' },
          { say: `${HOSTILE} ${TOKEN} ${OWN} ${IN_SETTINGS} ![a](http://a.invalid/)` },
        ],
      },
      { prompt: 'Wrongly', steps: [LOAD] },
    ],
  },
  async ({ sample, api }) => {
    const { id, samples } = await sample('claude')
    const attemptId = samples.find(({ caseId }) => caseId === 'hostile').id
    api.saveDraft(attemptId, { note: HOSTILE })
    api.scoreExhibit(attemptId, OVERALL, [4])
    const { gate, revision } = await api.readRelease()
    await api.signOff(
      revision.id,
      { tester: HOSTILE, note: HOSTILE },
      gate.blockers.map((each) => [each.id, HOSTILE]),
    )
    return { id, attemptId }
  },
)
const exported = (format, isMasked = true) => app.api.exportRecord({ runIds: [app.id] }, format, isMasked)
function emptyStore() {
  const db = openDatabase(tempFolder())
  onTestFinished(() => db.close())
  return db
}
const put = (db, ...texts) =>
  importRecords(
    db,
    texts.map((text) => ({ name: 'a.json', text })),
  )
/** As on a machine that has the run, and not the skill's folder. */
const requestIn = (db, masksFor = null) => ({
  ...{ extent: { runIds: [app.id] }, format: 'json', masksFor, skillId: skillOfRun(db, app.id), skillName: 'tides' },
  ...{ release: null, scripts: [], checklist: null },
})
const again = async (db, masksFor) => String(await makeRecord(db, requestIn(db, masksFor)))
/** As someone would who changes a record and knows how its checksum is made. */
function resealed(text, change) {
  const record = JSON.parse(text)
  delete record.checksum
  change(record, record.cases[0].attempts[0])
  return JSON.stringify({ ...record, checksum: createHash('sha256').update(JSON.stringify(record)).digest('hex') })
}

test('the published schema is the reader’s, and a record meets it', async () => {
  const published = JSON.parse(readFileSync(join(ROOT, 'resources/schemas/record.schema.json'), 'utf8'))
  expect(published).toEqual(z.toJSONSchema(RecordFile, { reused: 'ref' }))
  const validate = new Ajv({ validateFormats: false, strictTypes: false }).compile(published)
  expect([validate(JSON.parse(await exported('json'))), validate.errors, validate({})]).toEqual([true, null, false])
})

test.each([true, false])(
  'export, import and export give the same text, and a second import nothing (masked: %s)',
  async (isMasked) => {
    const [text, db] = [await exported('json', isMasked), emptyStore()]
    expect(put(db, text, text)).toMatchObject({ imported: 1, skipped: 1 })
    expect((await again(db, isMasked ? app.sandbox.env : null)) === text).toBe(true)
    expect(put(app.engine.db, text).imported).toBe(0)
    const { cases, signOffs } = JSON.parse(text)
    expect([
      cases[0].attempts[0].files.length,
      cases[0].attempts[0].transcript.includes('make.js'),
      signOffs.length,
    ]).toEqual([4, true, 1])
  },
)

test('tokens and keys are masked in every format and in the files, and so is the home path unless that is turned off', async () => {
  const all = async (isMasked) => {
    const texts = await Promise.all(RECORD_FORMATS.map((format) => exported(format, isMasked)))
    const files = Object.values(JSON.parse(texts[RECORD_FORMATS.indexOf('json')]).blobs).map(atob)
    return [TOKEN, OWN, IN_SETTINGS, app.sandbox.env.HOME].map((secret) =>
      [...texts, ...files].some((text) => text.includes(secret)),
    )
  }
  expect([await all(false), await all(true)]).toEqual([
    [false, false, false, true],
    [false, false, false, false],
  ])
})

test('a sign-off under another name leaves the tester’s own', () => {
  expect(getSetting(app.engine.db, 'tester')).toBeNull()
})

test('hostile text stays text in HTML, JUnit XML and CSV', async () => {
  const browser = await chromium.launch({ executablePath: findBrowser(process.env) ?? undefined })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const seen = []
  page.on('dialog', (dialog) => (seen.push('dialog'), dialog.dismiss()))
  await page.route('**', (route) => (seen.push(route.request().url()), route.abort()))
  await page.setContent(await exported('html'))
  const start = HOSTILE.slice(0, 60)
  for (const part of ['h3', '.prose', '.review', '.signed'])
    expect(await page.locator(part).first().textContent()).toContain(start)
  expect([
    seen,
    await page.locator('script').count(),
    await page.locator('img').evaluateAll((all) => all.map((each) => each.naturalWidth)),
  ]).toEqual([[], 0, [9]])

  const read = (xml) => {
    const suites = new DOMParser().parseFromString(xml, 'text/xml')
    return [...suites.querySelectorAll('parsererror, testcase')].map((each) => [
      each.getAttribute('name'),
      each.querySelector('failure') !== null,
    ])
  }
  expect(await page.evaluate(read, await exported('junit'))).toEqual([
    [expect.stringContaining(start), false],
    ['Why the moon?', false],
    ['Wrongly loads', true],
  ])

  const csv = await exported('csv')
  const { data, errors } = Papa.parse(csv, { header: true, skipEmptyLines: true })
  expect([csv[0], errors, data.length, /[^\P{Cc}\r\n]/u.test(csv)]).toEqual(['\ufeff', [], 3, false])
  for (const column of ['prompt', 'reply', 'note']) expect(data[0][column]).toContain(`'${start}`)
})

test('the checklist is the author’s file, with only the passes ticked', async () => {
  expect(await exported('checklist')).toMatch(
    /^# Mine\n## Should not trigger\n\* \[x\] Why the moon\?\n- \[ \] Wrongly loads\n\n>/,
  )
})

test.each([
  ['cut short', (text) => text.slice(0, 5000), /cut short/],
  ['not JSON', () => '<html>', /not a JSON record/],
  ['another tool’s', () => '{"evals": []}', /not a Skillwalk record/],
  ['altered', (text) => text.replace('"verdict":"fail"', '"verdict":"pass"'), /altered/],
  ['newer', (text) => text.replace('"version":1', '"version":3'), /newer Skillwalk/],
  [
    'a path that leaves',
    (text) => resealed(text, (_, { files }) => (files[0].path = 'a/../../b')),
    /inside its folder/,
  ],
  [
    'an absolute path',
    (text) => resealed(text, ({ revisions }) => (revisions[0].files[0].path = '/tmp/b')),
    /inside its folder/,
  ],
  [
    'an id that is a path',
    (text) => resealed(text, (_, attempt) => (attempt.id = '../b')),
    /not valid at cases.0.attempts.0.id/,
  ],
  [
    'a swapped file',
    (text) => resealed(text, ({ blobs }) => (blobs[Object.keys(blobs)[0]] = 'AAAA')),
    /does not match its hash/,
  ],
  [
    'a missing revision',
    (text) => resealed(text, ({ skill }) => (skill.revision.id = 'f'.repeat(64))),
    /does not contain/,
  ],
  ['another run’s attempts', (text) => resealed(text, ({ run }) => (run.id = randomUUID())), /belongs to another run/],
  ['from the future', (text) => resealed(text, ({ run }) => (run.startedAt = '2999-01-01T00:00:00.000Z')), /future/],
])('a record that is %s is refused, with all that came with it', async (_, spoil, reason) => {
  const [text, db] = [await exported('json'), emptyStore()]
  expect(() => put(db, text, spoil(text))).toThrow(reason)
  expect(db.prepare('SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM blobs)').pluck().get()).toBe(0)
})

test('files that came in a record never stand in for the skill’s own', async () => {
  const { snapshot } = app.engine.bench.skill.inspection
  const db = emptyStore()
  put(
    db,
    resealed(await exported('json'), ({ revisions: [{ files }] }) => (files[1].hash = files[0].hash)),
  )
  saveRevision(db, snapshot)
  const { hash, content } = loadRevisionFiles(db, snapshot.revision.id).find(({ path }) => path === 'scripts/make.js')
  expect(String(originalFile(db, join(app.folder, 'scripts/make.js'), hash, content))).toBe(MAKE)
})

test('a record is saved whole under its name, and one that fails replaces nothing', async () => {
  const folder = tempFolder()
  const name = app.api.nameRecord({ runIds: [app.id] }, 'json')
  expect(name).toMatch(/^tides-sampling-[\d-]{10}-[\da-f]{8}\.json$/)
  const path = join(folder, name)
  await app.api.saveRecord({ runIds: [app.id] }, 'json', true, path)
  await expect(app.api.saveRecord({ runIds: ['gone'] }, 'json', true, path)).rejects.toThrow('There is no run')
  await expect(app.api.saveRecord({ runIds: [app.id] }, 'md', true, join(path, 'a.md'))).rejects.toThrow(
    'could not be saved',
  )
  expect(readdirSync(folder)).toEqual([name])
  expect(readFileSync(path, 'utf8') === (await exported('json'))).toBe(true)
})

if (isFull)
  test('a record past the limit is refused', async () => {
    const db = emptyStore()
    put(db, await exported('json'))
    db.prepare(`INSERT INTO attempt_output (attempt_id, channel, data) VALUES (?, 'raw', printf('%.*c', ?, 'a'))`).run(
      app.attemptId,
      LIMITS.recordBytes,
    )
    await expect(again(db)).rejects.toThrow('larger than 400 MB')
  })

if (isFull)
  test('a record that passes the limit as it is written leaves the old file, and no part of the new', async () => {
    const db = emptyStore()
    put(db, await exported('json'))
    // JSON spells each of these with six characters.
    const sql = `INSERT INTO attempt_output (attempt_id, channel, data) VALUES (?, 'raw', printf('%.*c', ?, char(1)))`
    db.prepare(sql).run(app.attemptId, Math.ceil(LIMITS.recordBytes / 6))
    const folder = tempFolder()
    const path = join(folder, 'record.json')
    writeFileSync(path, 'old')
    await expect(saveRecord(db, requestIn(db), path)).rejects.toThrow(/^The record would be larger/)
    expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['record.json'], 'old'])
  })

test('an archive never replaces an earlier one, and leaves the sign-off standing', async () => {
  const paths = [
    await app.api.archiveRecord({ runIds: [app.id] }, true),
    await app.api.archiveRecord({ runIds: [app.id] }, true),
  ]
  await app.engine.bench.skill.refresh()
  expect(
    readdirSync(join(app.folder, 'reports'))
      .map((name) => `reports/${name}`)
      .sort(),
  ).toEqual(paths.sort())
  expect((await app.api.readRelease()).gate).toMatchObject({ ready: true, signOff: { note: HOSTILE } })
})

test('a colleague’s review comes back, stands beside ours, and is not covered by the sign-off', async () => {
  const db = emptyStore()
  put(db, await exported('json'))
  setSetting(db, 'tester', 'colleague')
  amendReview(db, app.attemptId, { score: 1 })
  const path = join(tempFolder(), 'back.json')
  writeFileSync(path, `\ufeff${(await again(db)).replaceAll('\n', '\r\n')}`)
  expect(await app.api.importRecord({ name: path })).toMatchObject({ imported: 1 })
  const { cases, gate, revision } = await app.api.readRelease()
  expect(cases[0].cells[0].opinions).toMatchObject([
    { verdict: 'pass' },
    { tester: 'colleague', verdict: 'fail', note: '' },
  ])
  expect(cases[0].score).toBe(2.5)
  expect(gate.ready).toBe(false)
  await expect(app.api.signOff(revision.id, { tester: 'a', note: '' }, [])).rejects.toThrow('changed while')
  await expect(
    app.api.signOff(
      revision.id,
      { tester: 'a', note: '' },
      gate.blockers.map(({ id }) => [id, '']),
    ),
  ).rejects.toThrow('no reason')
})

test('search takes its signs as text', async () => {
  const ids = (await app.api.listRuns()).map(({ id }) => id)
  const found = async (text) => (await app.api.searchRuns(text, ids)).map(({ where }) => where)
  expect([await found('退潮'), await found('A.INVALID'), await found('the MOON'), await found('%')]).toEqual([
    ['note'],
    ['reply'],
    ['prompt'],
    [],
  ])
})

test('deleting a run gives its space back, and an imported one cannot be resumed', async () => {
  const text = await exported('json')
  const shown = app.api.unpackDeliverables(app.attemptId)
  // It brings masked copies of files, which no attempt then uses.
  put(app.engine.db, text)
  await expect(app.api.deleteRuns([app.id], '')).rejects.toThrow('would delete a failure')
  expect(await app.api.deleteRuns([app.id], 'Made by mistake')).toBeGreaterThan(3e6)
  expect([statSync(app.engine.db.name).size < 1e6, existsSync(shown), await app.api.listRuns()]).toEqual([
    true,
    false,
    [],
  ])
  expect(app.engine.db.prepare('SELECT hash FROM blobs EXCEPT SELECT hash FROM revision_files').all()).toEqual([])
  const { signOffs } = await app.api.readRelease()
  expect(app.api.readInstructions(signOffs[0].revision.id)).toContain('name: tides')

  put(app.engine.db, text)
  await app.api.openRun(app.id)
  await expect(app.api.sampleExplicitly({ caseId: 'hostile', agent: 'claude', model: null })).rejects.toThrow(
    'imported',
  )
})

test.each([
  ['description: old # why\n', 'New one.', 'description: New one. # why\n'],
  ['description: >-\n  old\n  lines\n', '新的：a "b" #c', 'description: "新的：a \\"b\\" #c"\n'],
  ['description:\n', 'true', 'description: "true"\n'],
  ["description: 'old'\n", '[a]', 'description: "[a]"\n'],
])('a description replaces %j and nothing else', (before, description, after) => {
  const skill = (field) => `---\nname: a\n${field}version: 1.10\n---\ndescription: body\n`
  expect(withDescription(skill(before), description)).toBe(skill(after))
})
