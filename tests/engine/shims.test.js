import cmdShim from 'cmd-shim'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { unshimmed } from '../../src/engine/process/shims'
import { writeFiles } from '../support/sandbox.js'
import { tempFolder } from '../support/skills.js'

const PROMPT = 'a" & calc & "%PATH%\nsecond line'
const env = { PATH: join(process.execPath, '..') }
const node = expect.stringMatching(/node(\.exe)?$/)

/** As npm itself writes it. */
async function shimFor(content) {
  const folder = writeFiles(join(tempFolder(), '用户 name'), { 'node_modules/a/cli': content })
  await cmdShim(join(folder, 'node_modules/a/cli'), join(folder, 'a'))
  return [join(folder, 'a.cmd'), join(folder, 'node_modules/a/cli')]
}

test.each([
  ['a Node script', '#!/usr/bin/env node\n', (target) => [node, [target, PROMPT]]],
  [
    'one with flags',
    '#!/usr/bin/env -S node --no-warnings=DEP0040\n',
    (target) => [node, ['--no-warnings=DEP0040', target, PROMPT]],
  ],
  ['a native program', 'MZ', (target) => [target, [PROMPT]]],
])('npm’s shim for %s is passed by', async (_, content, expected) => {
  const [shim, target] = await shimFor(content)
  expect(unshimmed(shim, [PROMPT], env)).toEqual(expected(target))
})

test('so is the shim of npm itself', () => {
  const shim =
    '@ECHO OFF\r\nSET "NODE_EXE=node"\r\nSET "NPM_CLI_JS=%~dp0\\npm\\npm-cli.js"\r\n"%NODE_EXE%" "%NPM_CLI_JS%" %*'
  const folder = writeFiles(tempFolder(), { 'npm.cmd': shim })
  expect(unshimmed(join(folder, 'npm.cmd'), ['test'], env)).toEqual([node, [join(folder, 'npm/npm-cli.js'), 'test']])
})

test('any other batch file is refused', async () => {
  const own = join(writeFiles(tempFolder(), { 'a.CMD': '@echo off\r\nwsl agent %*\r\n' }), 'a.CMD')
  const [python] = await shimFor('#!/usr/bin/env python3\n')
  for (const shim of [own, python]) expect(() => unshimmed(shim, [PROMPT], env)).toThrow('batch file')
})
