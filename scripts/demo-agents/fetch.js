// Installs one pinned package into a cache. A folder there is either complete or absent.
import { execa } from 'execa'
import { hash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeFiles } from '../../tests/support/sandbox.js'

const PARTIAL = /^partial-(\d+)-/
const NPM_CI = [
  ...['ci', '--global=false', '--location=project', '--include=optional', '--bin-links', '--ignore-scripts'],
  ...['--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=error', '--color=false'],
]

/** `why` is the key of its sentence in the demo's words. */
class FetchError extends Error {
  constructor(why, detail) {
    super(detail)
    this.why = why
  }
}

/** Named by all that is pinned, so that a change to the lockfile is fetched anew. */
export function folderOf(cache, pins) {
  const digest = hash('sha256', JSON.stringify([pins, process.platform, process.arch])).slice(0, 10)
  return join(cache, `${pins.name.split('/').at(-1)}-${pins.version}-${digest}`)
}

const remove = (folder) => rm(folder, { recursive: true, force: true, maxRetries: 5 })

function isRunning(pid) {
  try {
    return process.kill(pid, 0)
  } catch ({ code }) {
    return code === 'EPERM'
  }
}

/** What a demo that was killed has left. */
export async function sweep(cache) {
  for (const name of existsSync(cache) ? readdirSync(cache) : []) {
    const pid = PARTIAL.exec(name)?.[1]
    if (pid && !isRunning(Number(pid))) await remove(join(cache, name))
  }
}

async function run(why, command, args, options) {
  const stopping = { killSignal: 'SIGKILL', killDescendants: true }
  const result = await execa(command, args, {
    ...options,
    ...stopping,
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
  })
  options.cancelSignal.throwIfAborted()
  if (!result.failed) return
  const lines = (result.stderr || result.shortMessage)
    .split('\n')
    .map((line) => line.replace(/^npm (error|ERR!)/, '').trim())
  const telling = lines.filter((line) => line && !/^(code|syscall|errno|A complete log) /.test(line))
  throw new FetchError(/ENOSPC|EDQUOT/.test(result.stderr) ? 'disk' : why, (telling[0] ?? lines[0]).slice(0, 300))
}

/** Not through npm: such a script may start the agent, which must not see the user's home or variables. */
async function runInstallScripts(folder, { name }, cancelSignal) {
  const [cwd, home] = [join(folder, 'node_modules', name), join(folder, 'home')]
  const { scripts = {} } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'))
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: home,
    TMPDIR: home,
    NPM_CONFIG_OFFLINE: 'true',
  }
  mkdirSync(home)
  for (const script of [scripts.preinstall, scripts.install, scripts.postinstall].filter(Boolean))
    await run('script', '/bin/sh', ['-c', script], { cwd, env, cancelSignal })
  await remove(home)
}

/** Resolves to the folder of the install. `env` has the user's settings for npm. */
export async function fetchPinned(pins, { cache, env, signal }) {
  const folder = folderOf(cache, pins)
  if (existsSync(folder)) return folder
  mkdirSync(cache, { recursive: true })
  const partial = mkdtempSync(join(cache, `partial-${process.pid}-`))
  try {
    writeFiles(partial, pins.files)
    await run('npm', 'npm', NPM_CI, { cwd: partial, env, cancelSignal: signal })
    // An agent's program is an optional package, and npm says nothing when one of those fails.
    const lacked = pins.paths.find((path) => !existsSync(join(partial, path, 'package.json')))
    if (lacked) throw new FetchError('incomplete', lacked.split('node_modules/').at(-1))
    if (pins.allowsScripts) await runInstallScripts(partial, pins, signal)
    renameSync(partial, folder)
  } catch (error) {
    // Another demo may have been quicker.
    if (!existsSync(folder)) throw error
  } finally {
    await remove(partial)
  }
  return folder
}
