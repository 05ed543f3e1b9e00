// Finds or installs what the end-to-end tests and the benchmark run on.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CACHE, fail, pathOf, ROOT, run } from './install.js'

const BROWSERS = ['chromium', 'google-chrome', 'google-chrome-stable', 'microsoft-edge']

/** False where Debian packages cannot be installed without a password. */
export function installSystemPackages(packages, purpose) {
  const sudo = process.getuid?.() === 0 ? [] : ['sudo', '-n']
  if (!pathOf('apt-get') || (sudo.length > 0 && spawnSync('sudo', ['-n', 'true']).status !== 0)) return false
  console.error(`Installing the system packages ${packages.join(', ')} with apt-get, ${purpose}.`)
  const apt = (...args) => {
    const [command, ...rest] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-q', ...args]
    return spawnSync(command, rest, { stdio: 'inherit' }).status === 0
  }
  return apt('update') && apt('install', '-y', '--no-install-recommends', ...packages)
}

export async function findBrowser() {
  const { chromium } = await import('@playwright/test')
  const found = () => [chromium.executablePath(), ...BROWSERS.map(pathOf)].find((path) => path && existsSync(path))
  if (!found()) installSystemPackages(['chromium', 'fonts-noto-cjk'], 'for the browser tests')
  if (!found()) {
    console.error('Downloading Playwright’s Chromium, for the browser tests.')
    run(process.execPath, ['node_modules/@playwright/test/cli.js', 'install', 'chromium'])
  }
  return found() ?? fail('The browser tests need Chromium, Chrome or Edge. Install one, and run them again.')
}

/** Electron's path and the command that gives it a display, or else the reason why there is none. */
export function findDesktop() {
  const options = { cwd: ROOT, encoding: 'utf8', timeout: 300_000 }
  const { status, stdout } = spawnSync(process.execPath, ['-p', 'require("electron")'], options)
  if (status !== 0) return { wrapper: [], missing: 'Electron could not be downloaded' }
  const electron = stdout.trim().split('\n').at(-1)
  if (process.platform === 'linux' && !pathOf('xwininfo'))
    installSystemPackages(['x11-utils'], 'to find the app’s window')
  if (process.platform !== 'linux' || process.env.DISPLAY) return { electron, wrapper: [] }
  if (!pathOf('xvfb-run')) installSystemPackages(['xvfb', 'xauth', 'libgtk-3-0'], 'to give Electron a display')
  if (!pathOf('xvfb-run')) return { wrapper: [], missing: 'there is no display, and no xvfb-run' }
  return { electron, wrapper: ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24'] }
}

/** Undefined where it is neither installed nor to be had from conda-forge. */
export function findActionlint() {
  const prefix = join(CACHE, 'actionlint')
  const found = () => pathOf('actionlint') ?? [join(prefix, 'bin/actionlint')].find(existsSync)
  if (!found() && pathOf('micromamba')) {
    console.error(`Installing actionlint from conda-forge into ${prefix}.`)
    spawnSync('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      '--override-channels',
      'actionlint',
    ])
  }
  return found()
}

export function provideBubblewrap() {
  if (process.platform === 'linux' && !pathOf('bwrap'))
    installSystemPackages(['bubblewrap'], 'to test confined commands')
}

/** The tests of layer 2 run a real pytest, from a virtual environment of their own. */
export function providePython() {
  const venv = `${ROOT}tests/agents/.venv`
  const works = (command, ...args) => spawnSync(command, args).status === 0
  const hasPytest = () => works(`${venv}/bin/python`, '-c', 'import pytest')
  if (hasPytest()) return
  console.error('Installing pytest into tests/agents/.venv.')
  works('python3', '-m', 'venv', '--clear', venv)
  works(`${venv}/bin/python`, '-m', 'pip', 'install', '--retries', '1', 'pytest==8.4.2')
  if (!hasPytest() && installSystemPackages(['python3-venv', 'python3-pytest'], 'since pip could not install pytest')) {
    works('/usr/bin/python3', '-m', 'venv', '--clear', '--system-site-packages', venv)
  }
  if (!hasPytest())
    fail('The tests need Python 3, with venv and a pip that can install pytest. Install it, and run them again.')
}
