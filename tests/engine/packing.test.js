import { unzipSync, zipSync } from 'fflate'
import { execFileSync } from 'node:child_process'
import { chmodSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { inspectSkill } from '../../src/engine/checks/inspect'
import { assertPackPath, packSkill } from '../../src/engine/packing'
import { readZip } from '../../src/engine/zips'
import { writeFiles } from '../support/sandbox.js'
import { skillText, tempFolder, tempSkill } from '../support/skills.js'
import { Parsers } from '../../src/engine/checks/syntax'

const TOKEN = ['ghp', 'Zq8mK2vR7tLw4XbN9cYd3HfJ6sPa1GeU5oTi'].join('_')
const PASSWORD = 'q7Rv2Lx9Tb4Mw'

async function packed(folder, { places = [], env = {} } = {}) {
  const parsers = new Parsers(Promise.resolve({ PATH: process.env.PATH }))
  onTestFinished(() => parsers.close())
  const inspection = await inspectSkill(folder, { parsers, reviewed: () => new Map() })
  const pack = await packSkill(inspection, { parsers, env, places })
  const errors = pack.findings.filter(({ severity }) => severity === 'error').map(({ rule, file }) => `${rule} ${file}`)
  return { ...pack, errors, inspection }
}

test('a pack has only the skill, under its name, with its scripts executable', async () => {
  const folder = writeFiles(join(tempFolder(), 'work in progress'), {
    ...{ 'SKILL.md': skillText(), 'scripts/tide': '#!/bin/sh\necho 4\n', 'references/港口.md': 'Ports' },
    ...{
      'cases.yaml': '- prompt: [unclosed',
      'evals/evals.json': '{"evals": []}',
      'skillwalk.yaml': 'kind: capability',
    },
    ...{ '.env': `API_KEY=${TOKEN}`, '.DS_Store': 'x', 'node_modules/a/index.js': '' },
  })
  const { content } = await packed(folder)
  expect(Object.keys(unzipSync(content))).toEqual(['tides/SKILL.md', 'tides/references/港口.md', 'tides/scripts/tide'])
  expect((await readZip('tides.zip', content)).files.map(({ executable }) => executable)).toEqual([false, false, true])
})

test('the bytes do not depend on the zone, times, modes or a checkout’s line ends', async () => {
  onTestFinished(() => vi.unstubAllEnvs())
  const files = { 'scripts/tide.sh': 'echo 4\n', 'run.cmd': '@echo 4\r\n', '.gitattributes': '*.cmd eol=crlf\n' }
  const [here, there] = [tempSkill(files), tempSkill(files)]
  vi.stubEnv('TZ', 'Pacific/Kiritimati')
  const { zip } = await packed(here)

  for (const args of [['init'], ['add', '.']]) execFileSync('git', args, { cwd: there, stdio: 'ignore' })
  writeFiles(there, { 'SKILL.md': skillText().replaceAll('\n', '\r\n'), 'scripts/tide.sh': 'echo 4\r\n' })
  chmodSync(join(there, 'SKILL.md'), 0o700)
  utimesSync(join(there, 'SKILL.md'), 1, 1)
  vi.stubEnv('TZ', 'America/Los_Angeles')
  expect(zip.sha256).toBe((await packed(there)).zip.sha256)
})

test('an earlier pack in the folder is no part of the skill, but another zip is', async () => {
  const folder = tempSkill({ 'assets/data.zip': zipSync({ 'a.txt': new Uint8Array(1) }) })
  const first = await packed(folder)
  writeFileSync(join(folder, 'v1.skill'), first.content)
  const second = await packed(folder)
  expect(second).toMatchObject({ zip: first.zip, revision: first.revision, files: ['SKILL.md', 'assets/data.zip'] })
  assertPackPath(join(folder, 'v1.skill'), second.inspection)
  expect(() => assertPackPath(join(folder, 'assets/data.zip'), second.inspection)).toThrow('own files')
})

test.each([
  ['in an example, with the rule off', 'a.md', { 'a.md': `key: ${TOKEN}`, 'skillwalk.yaml': 'rules: {secret: off}' }],
  ['in UTF-16', 'a.txt', { 'a.txt': Buffer.from(`\ufeffkey ${TOKEN}\n`, 'utf16le') }],
  ['in a document', 'a.docx', { 'a.docx': zipSync({ 'word/document.xml': Buffer.from(`<w:t>${TOKEN}</w:t>`) }) }],
  ['copied from .env', 'a.md', { 'a.md': `Log in with ${PASSWORD}.`, '.env': `DB_PASSWORD=${PASSWORD}` }],
])('a secret %s refuses the pack', async (_where, file, files) => {
  const { content, errors, findings } = await packed(tempSkill(files))
  expect([content, errors]).toEqual([null, [`secret ${file}`]])
  expect(JSON.stringify(findings)).not.toMatch(new RegExp(`${TOKEN}|${PASSWORD}`))
})

test('copies of a file of keys stay out, and a password in another file is pointed out', async () => {
  const names = ['.env copy', '.env (1)', '.env - 副本', '#.env#', 'credentials (1).txt', 'config.ini']
  const { files, findings } = await packed(
    tempSkill(Object.fromEntries(names.map((name, at) => [name, `DB_PASSWORD=${at}${PASSWORD}`]))),
  )
  expect(files).toEqual(['SKILL.md', 'config.ini'])
  expect(findings.filter(({ rule }) => rule === 'secret')).toMatchObject([{ severity: 'warning', file: 'config.ini' }])
  expect(JSON.stringify(findings)).not.toContain(PASSWORD)
})

test.each([
  ['cases.yaml', '- prompt: Tides?\n  files: [data/key.csv]\n- [oops'],
  ['skillwalk.yaml', 'case_files: {data/key.csv: {prompt: q}}\npublish: [oops'],
])('a file that only an unreadable %s names refuses the pack', async (file, text) => {
  const files = { [file]: text, 'data/key.csv': 'q,a\nTides?,4\n' }
  expect(await packed(tempSkill(files))).toMatchObject({ zip: null, errors: [`case-file ${file}`] })
  const used = await packed(tempSkill({ ...files, 'SKILL.md': skillText('Read `data/key.csv`.') }))
  expect(used.errors).toEqual([])
  expect(used.findings).toContainEqual(expect.objectContaining({ severity: 'warning', file }))
})

test('the checks are of the unpacked zip, by the author’s rules and sites', async () => {
  const text = { 'SKILL.md': skillText('Read [the ports](ports.md).', 'version: 1.0.0\n') }
  const linked = tempSkill(text)
  symlinkSync(join(writeFiles(tempFolder(), { 'ports.md': 'Ports' }), 'ports.md'), join(linked, 'ports.md'))
  expect((await packed(linked)).errors).toEqual(['references SKILL.md'])

  const excused = tempSkill({ ...text, 'skillwalk.yaml': 'rules: {references: off}\npublish: [marketplace]' })
  expect((await packed(excused)).errors).toEqual([])
  for (const place of ['claude-ai', 'marketplace'])
    expect(await packed(excused, { places: [place] })).toMatchObject({ zip: null, errors: ['publish SKILL.md'] })
})
