import * as fc from 'fast-check'
import { readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { LIMITS } from '../../../src/domain/model/limits'
import { readZip } from '../../../src/engine/zips'
import { copyOfZip } from '../../../src/engine/zips/copies'
import { zipCopyAt } from '../../../src/engine/zips/copy-notes'
import { Refusal } from '../../../src/messages/problem'
import { skillText, tempFolder } from '../../support/skills.js'
import { zipOf } from '../../support/zips.js'

const MAIN = ['tides/SKILL.md', skillText()]
const beside = (...entries) => zipOf([MAIN, ...entries])
const withCount = (bytes, count) => bytes.fill(count, bytes.length - 12, bytes.length - 11)
const filesIn = async (bytes) => (await readZip('tides.zip', bytes)).files

async function codeOf(bytes) {
  try {
    await filesIn(bytes)
    return null
  } catch (error) {
    if (error instanceof Refusal) return error.problem.message.phrase
    throw error
  }
}

test.each([
  ['zip.escapes', 'a parent', beside(['tides/../../x'])],
  ['zip.escapes', 'a parent behind backslashes', beside(['tides\\..\\..\\x'])],
  ['zip.escapes', 'a parent inside a folder that is skipped', beside(['__MACOSX/../../x'])],
  ['zip.escapes', 'an absolute path', beside(['/x'])],
  ['zip.escapes', 'a drive', beside(['C:/x'])],
  ['zip.escapes', 'a drive with no root', beside(['c:x'])],
  ['zip.backslash', 'Compress-Archive’s paths', zipOf([['tides\\SKILL.md', skillText()]])],
  ['zip.not-utf8', 'a name in GBK', beside([Buffer.from('tides/\xb8\xdb\xd5\x5c.md', 'latin1')])],
  ['zip.link', 'a link', beside(['tides/x', '..', { mode: 0o120777 }])],
  ['zip.bad-name', 'a zero in a name', beside(['tides/a\0b'])],
  ['zip.clash', 'a name twice', beside(MAIN)],
  ['zip.clash', 'names that differ in case', beside(['tides/skill.md'])],
  ['zip.clash', 'folders that differ in case', beside(['Tides/a'])],
  ['zip.clash', 'names that differ in how an accent is stored', beside(['tides/\u00e9'], ['tides/e\u0301'])],
  ['zip.clash', 'a file that is also a folder', beside(['tides/a'], ['tides/a/b'])],
  ['zip.too-large', 'a declared size', beside(['tides/a', '', { size: LIMITS.zipBytes }])],
  ['zip.damaged-file', 'a real size', beside(['tides/a', Buffer.alloc(1 << 20), { size: 10 }])],
  ['zip.too-many-files', 'a declared count', Buffer.from(`504b0506000000001127112700${'00'.repeat(9)}`, 'hex')],
  ['zip.too-many-files', 'folders', beside(...Array.from({ length: 30 }, (_, at) => [`${at}/${'a/'.repeat(400)}`]))],
  ['zip.encrypted', 'a password', beside(['tides/a', 'x', { flags: 1 }])],
  ['zip.other-method', 'bzip2', beside(['tides/a', 'x', { method: 12 }])],
  ['zip.damaged-file', 'a wrong checksum', beside(['tides/a', 'x', { checksum: 1 }])],
  ['zip.damaged', 'a count that hides a file', withCount(beside(['tides/a']), 1)],
  ['zip.damaged', 'half a download', beside().subarray(0, 90)],
  ['zip.not-a-zip', 'a page', Buffer.from('<!doctype html><title>Sign in to download</title>')],
  ['zip.not-a-zip', 'an empty file', Buffer.alloc(0)],
  ['zip.no-skill', 'no skill', zipOf([['notes.md']])],
])('%s: %s', async (code, _what, bytes) => expect(await codeOf(bytes)).toBe(code))

test('damage to any byte is refused with a cause, or changes no file', async () => {
  const sound = beside(['tides/a.md', 'High water '.repeat(9)])
  const contents = async (bytes) => (await filesIn(bytes)).map(({ path, content }) => `${path} ${content}`)
  await fc.assert(
    fc.asyncProperty(fc.nat(sound.length - 1), fc.nat(255), async (at, byte) => {
      const bytes = Buffer.from(sound).fill(byte, at, at + 1)
      if (!(await codeOf(bytes))) expect(await contents(bytes)).toEqual(await contents(sound))
    }),
    { seed: 19, numRuns: 500 },
  )
})

test('names read as Finder writes them', async () => {
  const finder = beside(
    ['tides/'],
    ['__MACOSX/tides/._SKILL.md'],
    ['tides/._a'],
    ['tides/.git/config'],
    ['tides/港.md'],
  )
  expect((await filesIn(finder)).map(({ path }) => path)).toEqual(['tides/SKILL.md', 'tides/港.md'])
})

test('a zip always opens as it is, and an edited copy is kept', async () => {
  const data = tempFolder()
  const zip = join(data, 'download (1).zip')
  writeFileSync(zip, zipOf([['SKILL.md', skillText()]]))
  const first = await copyOfZip(zip, data)
  expect([basename(first), await copyOfZip(zip, data)]).toEqual(['tides', first])

  writeFileSync(join(first, 'cases.yaml'), '- prompt: Low water?')
  const folder = await copyOfZip(zip, data)
  expect(zipCopyAt(folder, data)).toEqual({ zip, folder, edited: first })
  expect(readFileSync(join(first, 'cases.yaml'), 'utf8')).toContain('Low water?')
  expect(zipCopyAt(data, data)).toBeNull()
})
