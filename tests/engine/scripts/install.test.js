import { execa } from 'execa'
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import lock from '../../../package-lock.json'
import { ROOT, writeFiles } from '../../support/sandbox.js'

test('a prebuilt native module is installed with no compiler', { timeout: 60_000 }, async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'sw-install-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const file of ['scripts/install.js', 'bin/node-version.js']) cpSync(join(ROOT, file), join(cwd, file))
  writeFiles(cwd, {
    'package.json': JSON.stringify({ type: 'module', dependencies: { native: 'file:native.tgz' } }),
    'package/package.json': JSON.stringify({ name: 'native', version: '1.0.0', gypfile: false }),
    'package/binding.gyp': 'cannot be built',
  })
  const env = { npm_config_offline: 'true', npm_config_cache: join(cwd, 'cache'), npm_config_nodedir: cwd }
  const run = execa({ cwd, env })
  await run`tar czf native.tgz package`
  await run`npm install --package-lock-only`
  await run`node -e ${"import('./scripts/install.js').then(({ installPackages }) => installPackages('.'))"}`
  expect(existsSync(join(cwd, 'node_modules/native'))).toBe(true)
})

// node-pty’s only looks for its prebuilt file. electron-winstaller makes Squirrel installers, and ours is NSIS.
test('no package needs its install script', () => {
  const scripted = Object.entries(lock.packages).filter(([, { hasInstallScript }]) => hasInstallScript)
  expect(scripted.map(([path]) => path)).toEqual(['node_modules/electron-winstaller', 'node_modules/node-pty'])
})
