// What `npm run test:wine` runs on.
import { copyFileSync, existsSync, linkSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { CACHE, fail, installPackages, pathOf, ROOT, run } from './install.js'
import { installSystemPackages, provideBubblewrap } from './test-tools.js'

export const WINE = {
  /** A Debian 13 of its own, since the agents need Wine 10. */
  system: join(CACHE, 'wine'),
  /** The project's packages, with their native parts for Windows. */
  app: join(CACHE, 'wine-app'),
  python: join(CACHE, 'wine-python'),
}

const AGENTS = join(ROOT, 'tests/agents/windows')
/** What each package's install script does on Windows. Here it would look for the build for Linux. */
const PROGRAMS = {
  '@anthropic-ai/claude-code/bin/claude.exe': '@anthropic-ai/claude-code-win32-x64/claude.exe',
  'opencode-ai/bin/opencode.exe': 'opencode-windows-x64/bin/opencode.exe',
}

function provideSystem() {
  if (existsSync(WINE.system)) return
  if (!existsSync('/usr/sbin/debootstrap'))
    installSystemPackages(['debootstrap', 'debian-archive-keyring'], 'to install Wine apart from the system')
  console.error(`Installing Debian 13 with Wine into ${WINE.system} (1.4 GB).`)
  const partial = `${WINE.system}.partial`
  const asRoot = (...argv) => (process.getuid() === 0 ? run('env', argv) : run('sudo', argv))
  asRoot('rm', '-rf', '--one-file-system', partial)
  asRoot('/usr/sbin/debootstrap', '--variant=minbase', '--include=wine,wine64', 'trixie', partial)
  renameSync(partial, WINE.system)
}

function providePackages() {
  for (const file of ['package.json', 'package-lock.json']) copyFileSync(join(ROOT, file), join(WINE.app, file))
  copyFileSync(join(AGENTS, '.npmrc'), join(WINE.app, '.npmrc'))
  for (const folder of [WINE.app, AGENTS]) installPackages(folder)
  for (const [path, build] of Object.entries(PROGRAMS)) {
    rmSync(join(AGENTS, 'node_modules', path), { force: true })
    linkSync(join(AGENTS, 'node_modules', build), join(AGENTS, 'node_modules', path))
  }
}

function providePython() {
  if (existsSync(join(WINE.python, 'python.exe'))) return
  console.error(`Installing conda-forge’s Python for Windows into ${WINE.python}.`)
  const from = ['--platform', 'win-64', '-c', 'conda-forge', '--override-channels']
  run('micromamba', ['create', '-y', '-q', '-p', WINE.python, ...from, 'python=3.12'])
}

export function provideWine() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !pathOf('micromamba'))
    fail('The tests under Wine need Linux on x64, with micromamba on PATH. On Windows itself, run `npm test`.')
  mkdirSync(WINE.app, { recursive: true })
  provideBubblewrap()
  provideSystem()
  providePackages()
  providePython()
}
