import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { refuseWithoutSandbox } from '../../../src/engine/agents/codex/shell'
import { pathWithin } from '../../../src/engine/agents/spelling'
import { tempSkill } from '../../support/skills.js'

test.each([
  ['C:\\Temp\\ws', 'c:/temp/ws/.agents\\a', '.agents/a'],
  ['C:\\Temp\\ws', '\\\\?\\C:\\Temp\\ws', ''],
  ['\\\\?\\C:\\Temp\\ws', 'C:\\Temp\\ws\\', ''],
  ['\\\\nas\\share\\ws', '\\\\?\\UNC\\nas\\share\\ws\\a', 'a'],
  ['\\\\?\\UNC\\nas\\share\\ws', '//nas/share/ws/a', 'a'],
  ['C:\\Temp (x86)\\ws', 'C:\\Temp (x86)\\ws\\a', 'a'],
  ['C:\\Temp\\ws', 'C:\\Temp\\ws2\\a', null],
  ['C:\\Temp\\ws', 'D:\\Temp\\ws\\a', null],
  ['/none/ws', '/none/WS/a', null],
  ['/none/ws', '/other/none/ws/a', null],
])('within %s, %s is %o', (folder, path, expected) => {
  expect(pathWithin(folder, path)).toBe(expected)
})

test('a name that only the disk can resolve, as a short one is, is the same folder', () => {
  const root = tempSkill({})
  mkdirSync(join(root, 'runneradmin/ws'), { recursive: true })
  symlinkSync(join(root, 'runneradmin'), join(root, 'RUNNER~1'), 'junction')
  expect(pathWithin(join(root, 'RUNNER~1'), join(root, 'runneradmin/ws'))).toBe('ws')
  expect(pathWithin(join(root, 'runneradmin'), join(root, 'RUNNER~1/ws'))).toBe('ws')
})

test('on Windows, a sandbox that is not ready is refused before anything is sent', () => {
  expect(() => refuseWithoutSandbox('windows', 'notConfigured')).toThrow('sandbox is not set up')
  expect(() => refuseWithoutSandbox('windows', 'updateRequired')).toThrow('set up again')
  expect(() => refuseWithoutSandbox('windows', 'ready')).not.toThrow()
  // It says so on every other system.
  expect(() => refuseWithoutSandbox('linux', 'notConfigured')).not.toThrow()
})
