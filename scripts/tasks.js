import { join } from 'node:path'
import { fail, installPackages, ROOT, run, runUntilStopped } from './install.js'
import { checkLockfiles } from './lockfiles.js'
import { packagingArgs } from './packaging.js'
import { findActionlint, findBrowser, findDesktop, provideBubblewrap, providePython } from './test-tools.js'
import { provideWine } from './wine.js'

const tool = (path, ...args) => run(process.execPath, [join('node_modules', path), ...args])

function build() {
  tool('electron-vite/bin/electron-vite.js', 'build', '--logLevel', 'warn')
}

/** Runs a Node script with a browser, and with Electron and a display where they can be had. */
async function withApps(script, args, needsElectron) {
  const browser = await findBrowser()
  const { electron = '', wrapper, missing = '' } = findDesktop()
  if (missing && needsElectron) fail(`The desktop app has to run here, but ${missing}.`)
  if (missing) console.error(`The desktop tests will be skipped: ${missing}.`)
  const env = { ...process.env, TEST_BROWSER: browser, TEST_ELECTRON: electron, TEST_NO_ELECTRON: missing }
  const [command, ...rest] = [...wrapper, process.execPath, script, ...args]
  run(command, rest, { env })
}

/** vitest.config.js leaves out what needs a POSIX system, as do all but these of the end-to-end tests. */
async function testOnWindows() {
  installPackages('tests/agents')
  build()
  tool('vitest/vitest.mjs', 'run')
  const inPackage = ['test', '--project=desktop', 'package.spec', '--grep-invert', 'a live walkthrough']
  await withApps('node_modules/@playwright/test/cli.js', inPackage, true)
}

export const TASKS = {
  build,
  start(args) {
    build()
    // npm runs scripts from the project's root, and a relative folder means from where the user is.
    return runUntilStopped(process.execPath, [join(ROOT, 'bin/skillwalk.js'), ...args], { cwd: process.env.INIT_CWD })
  },
  package(args) {
    build()
    tool('electron-builder/cli.js', ...packagingArgs(), ...args)
  },
  lint() {
    checkLockfiles()
    run(process.execPath, ['scripts/words/index.js'])
    const actionlint = findActionlint()
    if (actionlint) run(actionlint, [])
    else console.error('The workflows were not checked: install actionlint, or micromamba, which then fetches it.')
    tool('eslint/bin/eslint.js', '--max-warnings', '0', '.')
    tool('dependency-cruiser/bin/dependency-cruiser.mjs', 'src')
    tool('prettier/bin/prettier.cjs', '--check', '.')
    tool('knip/bin/knip.js', '--no-progress')
  },
  typecheck() {
    tool('typescript/bin/tsc')
  },
  async test() {
    if (process.platform === 'win32') return testOnWindows()
    installPackages('tests/agents')
    if (process.env.TEST_FULL === '1') installPackages('tests/agents/oldest')
    providePython()
    provideBubblewrap()
    // The tests of generated pages need it before the end-to-end ones do.
    await findBrowser()
    build()
    tool('vitest/vitest.mjs', 'run')
    await withApps('node_modules/@playwright/test/cli.js', ['test'], process.env.TEST_FORBID_SKIPS === '1')
  },
  'test:wine'(args) {
    installPackages('tests/agents')
    provideWine()
    build()
    tool('vitest/vitest.mjs', 'run', '--config', 'tests/wine/vitest.config.js', ...args)
  },
  async demo(args) {
    build()
    await (await import('./demo.js')).demo(args)
  },
  async pictures(args) {
    installPackages('tests/agents')
    build()
    await withApps('node_modules/@playwright/test/cli.js', ['test', '-c', 'scripts/pictures.config.js', ...args], true)
  },
  async bench(args) {
    installPackages('tests/agents')
    build()
    await withApps('bench/index.js', args, true)
  },
}
