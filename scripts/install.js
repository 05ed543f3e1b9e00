// Runs before any package is installed, and perhaps under an old Node.
import { spawn, spawnSync } from 'child_process'
import { existsSync, readFileSync } from 'fs'
import { homedir } from 'os'
import { delimiter, join, resolve } from 'path'
import { fileURLToPath } from 'url'
import { NODE_TOO_OLD } from '../bin/node-version.js'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'skillwalk')
const isWindows = process.platform === 'win32'

export function fail(message) {
  console.error(message)
  process.exit(2)
}

/** Exits with the command's code if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: 'inherit', ...options })
  if (error) fail(`${command} could not be run: ${error.message}`)
  if (status !== 0) process.exit(status || 1)
}

/** For a command that runs until it is stopped: a signal to this process reaches it too. */
export function runUntilStopped(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'inherit', ...options })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal))
  return new Promise((done) => child.on('exit', (code) => done((process.exitCode = code === null ? 1 : code))))
}

export function pathOf(program) {
  const paths = (process.env.PATH || '').split(delimiter).map((folder) => join(folder, program))
  return paths.find((path) => existsSync(isWindows ? `${path}.exe` : path))
}

export function rerunUnderRecentNode() {
  const prefix = join(CACHE, 'node24')
  const bin = isWindows ? prefix : join(prefix, 'bin')
  const node = join(bin, isWindows ? 'node.exe' : 'node')
  if (!existsSync(node)) {
    if (!pathOf('micromamba')) fail(NODE_TOO_OLD)
    console.error(`Node ${process.versions.node} is too old. Installing Node 24 from conda-forge into ${prefix}.`)
    run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', '--override-channels', 'nodejs=24'])
  }
  runUntilStopped(node, process.argv.slice(1), { env: { ...process.env, PATH: bin + delimiter + process.env.PATH } })
}

export function isInstalled(folder) {
  const packagesIn = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8')).packages
  if (!existsSync(join(folder, 'node_modules', '.package-lock.json'))) return false
  const installed = packagesIn('node_modules/.package-lock.json')
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => !path || (installed[path] ? installed[path].version === version : optional),
  )
}

export function installPackages(folder) {
  const cwd = resolve(ROOT, folder)
  if (isInstalled(cwd)) return
  console.error(`Installing the npm packages of ${join(folder, 'package.json')}.`)
  const npm = (...args) => {
    // Its report goes to stderr, so that stdout stays the task's own.
    run('npm', [...args, '--global=false', '--location=project'], { cwd, shell: isWindows, stdio: ['inherit', 2, 2] })
  }
  // Native modules ship prebuilt or are optional. npm would still compile some, which needs Python, make and Node's headers.
  npm('ci', '--include=dev', '--no-audit', '--no-fund', '--ignore-scripts')
  const { allowScripts = {} } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'))
  if (folder !== '.') npm('rebuild', ...Object.keys(allowScripts))
}
