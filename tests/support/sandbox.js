// The only place where an agent's environment is made: built from nothing, with an empty home, a dummy key,
// the test install of each CLI, and the scripted model on loopback.
import { hash } from 'node:crypto'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { agentFiles, agentVariables, KITS } from './agents/index.js'
import { modulesOf, ripgrepIn } from './installs.js'
import { GATEWAY_KEY } from './lived-in/common.js'
import { startScriptedModel } from './scripted-model.js'
import { isWindows, windowsSystem } from './windows.js'

export const ROOT = join(import.meta.dirname, '..', '..')
export const VENV = join(ROOT, 'tests/agents/.venv')
export const AGENT_IDS = Object.keys(KITS)
const INSTALL = modulesOf('newest')
const LEFT_OUT = [...AGENT_IDS, 'node', 'code', 'bwrap']

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files).filter(([, content]) => content !== null)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  return folder
}

/** The system's programs less any agent CLI or editor, so that no test can reach one that this machine has. */
function linkPrograms({ bin }, { agents, install, confines }) {
  const programs = new Map(
    ['/bin', '/usr/bin'].flatMap((from) => readdirSync(from).map((name) => [name, join(from, name)])),
  )
  for (const name of LEFT_OUT.filter((each) => !confines || each !== 'bwrap')) programs.delete(name)
  programs.set('node', process.execPath)
  // The real interpreter, where `python3` may be a version manager's shim that needs the user's home.
  if (existsSync(VENV)) programs.set('python3', realpathSync(join(VENV, 'bin/python')))
  for (const agent of agents) programs.set(agent, join(modulesOf(install), '.bin', agent))
  // The demo may have no test install.
  const ripgrep = ripgrepIn('newest')
  if (ripgrep) programs.set('rg', join(INSTALL, ripgrep))
  // Kimi Code would download fd, which it uses only to complete file names. The demo may add it later.
  programs.set('fdfind', programs.get('true'))
  mkdirSync(bin)
  for (const [name, path] of programs) symlinkSync(path, join(bin, name))
  return { PATH: bin, SHELL: '/bin/bash' }
}

/** `agents` are put on PATH from that `install`, and with `confines` bubblewrap. `lived` is a home of lived-in/index.js. */
export async function createSandbox({
  scripts = [],
  agents = ['claude'],
  install = 'newest',
  confines = agents.length > 0 && agents.every((agent) => KITS[agent].needsBubblewrap),
  lived,
} = {}) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'sw-')))
  const [home, data, tmp, bin] = [lived?.folder ?? 'home', 'data', 'tmp', 'bin'].map((name) => join(root, name))
  const workspaces = join(tmp, `skillwalk-${process.getuid?.() ?? hash('sha256', home).slice(0, 8)}`)
  const model = await startScriptedModel([...scripts], lived && { key: GATEWAY_KEY, headers: lived.headers })
  const place = { url: model.url, home }
  writeFiles(home, { ...agentFiles(model.url), ...lived?.files?.(place) })
  mkdirSync(tmp)
  const system = await (isWindows ? windowsSystem : linkPrograms)({ bin, home, tmp }, { agents, install, confines })

  const { DISPLAY, XAUTHORITY = join(homedir(), '.Xauthority') } = process.env
  const variables = {
    ...system,
    HOME: home,
    TMPDIR: tmp,
    LANG: 'C.UTF-8',
    // It would otherwise be made anew in each sandbox, which is much of a CLI's start.
    NODE_COMPILE_CACHE: join(INSTALL, '.cache'),
    ...agentVariables(model.url),
    ...lived?.env?.(place),
    SKILLWALK_HOME: data,
    // A login shell would put this machine's PATH back.
    SKILLWALK_FROM_SHELL: '1',
    ...(DISPLAY ? { DISPLAY, XAUTHORITY } : {}),
  }
  const env = Object.fromEntries(Object.entries(variables).filter(([, value]) => value !== null))

  return {
    ...{ root, home, data, tmp, bin, workspaces, model, env },
    writeSkill: (name, files) => writeFiles(join(root, 'skills', name), files),
    copyExample(name) {
      cpSync(join(ROOT, 'resources/examples', name), join(root, 'skills', name), { recursive: true })
      return join(root, 'skills', name)
    },
    /** The processes that run in one of this sandbox's workspaces. Linux only. */
    agentProcesses: () =>
      readdirSync('/proc').flatMap((pid) => {
        try {
          const variables = readFileSync(`/proc/${pid}/environ`, 'utf8')
          if (!variables.includes('SKILLWALK_WORKSPACE=') || !variables.includes(root)) return []
          return [{ pid: Number(pid), command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') }]
        } catch {
          return []
        }
      }),
    remove() {
      model.close()
      rmSync(root, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
