// The only place where an agent's environment is made: built from nothing, with an empty home, a dummy key,
// the test install of each CLI, and the scripted model on loopback.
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
import { startScriptedModel } from './scripted-model.js'

export const ROOT = join(import.meta.dirname, '..', '..')
export const DUMMY_KEY = 'dummy-key-for-tests'
export const VENV = join(ROOT, 'tests/agents/.venv')
const CLAUDE = join(ROOT, 'tests/agents/node_modules/.bin/claude')
export const OTHER_AGENTS = join(ROOT, 'tests/agents/others/node_modules/.bin')
const LEFT_OUT = ['claude', 'codex', 'gemini', 'opencode', 'node', 'code']

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files).filter(([, content]) => content !== null)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  return folder
}

/** The system's programs less any agent CLI or editor, so that no test can reach one that this machine has. */
function linkPrograms(bin, withAgent) {
  const programs = new Map(
    ['/bin', '/usr/bin'].flatMap((from) => readdirSync(from).map((name) => [name, join(from, name)])),
  )
  for (const name of LEFT_OUT) programs.delete(name)
  programs.set('node', process.execPath)
  // The real interpreter, where `python3` may be a version manager's shim that needs the user's home.
  if (existsSync(VENV)) programs.set('python3', realpathSync(join(VENV, 'bin/python')))
  if (withAgent) programs.set('claude', CLAUDE)
  mkdirSync(bin)
  for (const [name, path] of programs) symlinkSync(path, join(bin, name))
}

/** `trusted: false` leaves Claude Code's own trust question to be asked. */
export async function createSandbox({ scripts = [], trusted = true, withAgent = true } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sw-')))
  const [home, data, tmp, bin] = ['home', 'data', 'tmp', 'bin'].map((name) => join(root, name))
  const workspaces = join(tmp, `skillwalk-${process.getuid()}`)
  const model = await startScriptedModel([...scripts])
  const projects = trusted ? { [workspaces]: { hasTrustDialogAccepted: true } } : {}
  writeFiles(home, { '.claude.json': JSON.stringify({ hasCompletedOnboarding: true, projects }) })
  mkdirSync(tmp)
  linkPrograms(bin, withAgent)

  const { DISPLAY, XAUTHORITY = join(homedir(), '.Xauthority') } = process.env
  const env = {
    PATH: bin,
    HOME: home,
    TMPDIR: tmp,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_AUTH_TOKEN: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    SKILLWALK_HOME: data,
    // A login shell would put this machine's PATH back.
    SKILLWALK_FROM_SHELL: '1',
    ...(DISPLAY ? { DISPLAY, XAUTHORITY } : {}),
  }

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
          if (!readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`SKILLWALK_HOOKS=${workspaces}/`)) return []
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
