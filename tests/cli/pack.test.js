import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'
import { zipOf } from '../support/zips.js'

test('a library is packed into a folder, and a broken skill stops no other', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const library = writeFiles(join(sandbox.root, '技能 库'), {
    'tides/SKILL.md': skillText(),
    'broken/SKILL.md': 'Hello',
  })
  const out = join(library, 'dist')
  const { status, json } = await skillwalk(sandbox, ['pack', library, '--out', out, '--json'])
  expect([status, readdirSync(out)]).toEqual([1, ['tides.zip']])
  expect(json.skills).toMatchObject([
    { name: 'broken', out: null, findings: [{ severity: 'error' }] },
    { name: 'tides', out: join(out, 'tides.zip'), files: ['SKILL.md'], signedOff: false, ready: false },
  ])
  expect(readdirSync(sandbox.tmp).filter((name) => name.includes('zip'))).toEqual([])
})

test('check reports on a zip by its own path, and will not fix it', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const bytes = zipOf([
    ['SKILL.md', `\ufeff${skillText()}`],
    ['.env', 'DB_PASSWORD=q7Rv2Lx9Tb4Mw'],
  ])
  const zip = join(writeFiles(sandbox.root, { '潮汐 (1).skill': bytes }), '潮汐 (1).skill')
  const { status, json, stdout } = await skillwalk(sandbox, ['check', zip, '--for', 'openai', '--json'])
  expect([status, json.skills]).toMatchObject([1, [{ path: zip, name: 'tides', places: [{ result: 'refused' }] }]])
  expect(json.skills[0].findings.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['zip.holds-keys', 'zip.no-top-folder', 'finding.bom']),
  )
  expect(stdout).not.toMatch(/skillwalk-zip-|"fix"|q7Rv/)

  const fixing = await skillwalk(sandbox, ['check', zip, '--fix', '--json'])
  expect([fixing.status, fixing.json.error.code, readFileSync(zip)]).toEqual([2, 'zip.no-fix', bytes])
  expect(existsSync(join(sandbox.data, 'unpacked'))).toBe(false)
})
