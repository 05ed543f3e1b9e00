import { chmodSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { caseKey } from '../../../src/domain/model/case'
import { isSameContent } from '../../../src/domain/model/skill'
import { repositoryOf } from '../../../src/engine/skills/files'
import { checkOut, ON_LINUX, ON_WINDOWS } from '../../support/checkouts.js'
import { inspect } from '../../support/checks.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder, tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const revisionOf = async (folder) => (await inspect(folder)).skill.revision

test.each([
  ['the description', { 'SKILL.md': skillText().replace('Tide times', 'Tides') }, ['triggering']],
  ['agents/openai.yaml', { 'agents/openai.yaml': 'policy: {}' }, ['triggering']],
  ['the instructions', { 'SKILL.md': skillText('Other steps.') }, ['instructions']],
  ['a script', { 'scripts/run.py': 'print(1)' }, ['files']],
  ['line ends', { 'SKILL.md': skillText().replaceAll('\n', '\r\n') }, []],
  [
    'what is no part of a revision',
    {
      'manual_cases.md': '',
      'cases.yaml': '',
      'tests/a.py': '',
      'reports/a.md': '',
      'CHANGELOG.md': '',
      'skillwalk.yaml': '',
      'scripts/__pycache__/a.pyc': '',
    },
    [],
  ],
])('a change to %s', async (_, files, parts) => {
  const [before, after] = [await revisionOf(tempSkill()), await revisionOf(tempSkill(files))]
  expect(['triggering', 'instructions', 'files'].filter((part) => before[part] !== after[part])).toEqual(parts)
  expect(before.id === after.id).toBe(parts.length === 0)
})

test('a .git in the temporary folder makes no repository of it', () => {
  const folder = tempSkill()
  const above = writeFiles(join(folder, '..'), { '.git/config.worktree': '' })
  expect(repositoryOf(folder)).toBe(above)
  vi.stubEnv('TMPDIR', above)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(repositoryOf(folder)).toBeNull()
})

test('a snapshot keeps modes, follows links within the repository only, and survives a loop', async () => {
  const folder = tempSkill({ 'run.sh': '' })
  writeFiles(join(folder, '..'), { '.git/HEAD': '', 'shared/guide.md': 'shared' })
  chmodSync(join(folder, 'run.sh'), 0o755)
  for (const [name, target] of Object.entries({
    shared: '../shared',
    loop: '.',
    up: '..',
    outside: process.execPath,
    dangling: 'gone',
  })) {
    symlinkSync(target, join(folder, name))
  }
  const { files } = (await inspect(folder)).snapshot
  expect(files.map(({ path, executable }) => [path, executable])).toEqual([
    ['SKILL.md', false],
    ['run.sh', true],
    ['shared/guide.md', false],
  ])
})

test.each([
  ['too large a SKILL.md', { 'SKILL.md': 'x'.repeat(2 * 1024 * 1024 + 1) }, 'larger than 2 MB'],
  ['too deep a tree', { [`${'a/'.repeat(13)}x`]: '' }, 'folders deep'],
  ['another encoding', { 'SKILL.md': Buffer.from([0xb3, 0xb1, 0xcf, 0xab]) }, 'not UTF-8'],
])('%s gives no revision, and says why', async (_, files, message) => {
  expect(worded((await inspect(tempSkill(files))).skill)).toMatchObject({
    revision: null,
    problem: { message: expect.stringContaining(message) },
  })
})

test.each(['license: MIT\n', 'version: 2.0\n', 'metadata: {version: 2}\n'])(
  '%j makes a new revision of the same content',
  async (field) => {
    const [before, after] = [
      await revisionOf(tempSkill()),
      await revisionOf(tempSkill({ 'SKILL.md': skillText(undefined, field) })),
    ]
    expect([before.id === after.id, isSameContent(before, after)]).toEqual([false, true])
  },
)

async function stateOf(checkout, more) {
  const { revision, cases } = (await inspect(checkOut(join(tempFolder(), 'tides'), checkout, more))).skill
  return [revision, cases.map(caseKey)]
}

test('a checkout on Windows, with CRLF and no execute bit, has the same revision and cases', async () => {
  expect(await stateOf(ON_WINDOWS)).toEqual(await stateOf(ON_LINUX))
})

test.each([
  ['a script’s text', 'scripts/tide.js', 'a\nb\n', 'a\nc\n'],
  ['a lone carriage return', 'scripts/tide.js', 'a\nb\n', 'a\rb\n'],
  ['the line ends of a binary file', 'a.bin', '\0\n', '\0\r\n'],
  ['a fixture’s text', 'tests/ports.csv', 'a\r\n', 'b\r\n'],
])('%s still counts', async (_, path, before, after) => {
  expect(await stateOf(ON_LINUX, { [path]: after })).not.toEqual(await stateOf(ON_LINUX, { [path]: before }))
})
