// The part of a sandbox that is different on Windows.
import cmdShim from 'cmd-shim'
import { copyFileSync, linkSync, mkdirSync } from 'node:fs'
import { delimiter, dirname, join, relative } from 'node:path'
import { pathOf } from '../../scripts/install.js'
import { modulesOf, programOf, ripgrepIn } from './installs.js'

export const isWindows = process.platform === 'win32'

/** Codex asks Windows for the home, and Gemini CLI asks its credential store, so no sandbox keeps them from the user's. */
const KEPT_IN = ['claude', 'opencode']

/** Not Node's own folder, where npm may have put this machine's agents. */
function provideNode(bin) {
  try {
    linkSync(process.execPath, join(bin, 'node.exe'))
  } catch {
    copyFileSync(process.execPath, join(bin, 'node.exe'))
  }
}

/** Fills `bin`, and returns the variables that Windows needs. */
export async function windowsSystem({ bin, home, tmp }, { agents, install }) {
  mkdirSync(bin)
  provideNode(bin)
  for (const agent of agents) {
    if (!KEPT_IN.includes(agent)) throw new Error(`On Windows the tests do not start ${agent}.`)
    if (/^[a-z]:/i.test(relative(bin, modulesOf(install)))) throw new Error('TEMP must be on the project’s drive.')
    await cmdShim(programOf(agent, install), join(bin, agent))
  }
  const { SystemRoot, ComSpec, PATHEXT } = process.env
  const tools = [pathOf('python'), pathOf('git'), join(modulesOf('newest'), ripgrepIn('newest'))].filter(Boolean)
  const system = ['System32', 'System32/WindowsPowerShell/v1.0'].map((folder) => join(SystemRoot, folder))
  return {
    ...{
      PATH: [bin, ...tools.map(dirname), ...system].join(delimiter),
      SYSTEMROOT: SystemRoot,
      COMSPEC: ComSpec,
      PATHEXT,
    },
    ...{ USERPROFILE: home, HOMEDRIVE: home.slice(0, 2), HOMEPATH: home.slice(2), TEMP: tmp, TMP: tmp },
    ...{ APPDATA: join(home, 'AppData/Roaming'), LOCALAPPDATA: join(home, 'AppData/Local') },
  }
}

export const AWKWARD_ARGUMENTS = [
  ...['"low water"', '"a" or "b"', 'C:\\my tides\\', 'ends\\\\', '\\"', '', '"'],
  ...['%PATH% ^ & calc | more', 'two\nlines\tand a tab', '青岛 的 低潮', 'mcp_servers={"a b"={command="C:\\\\n.exe"}}'],
]
