import { basename } from 'node:path'
import { refusal } from '../../messages/problem'
import type { Environment } from './environment'
import { findProgram } from './programs'

const goTo = (path: string, line: number): string[] => ['--goto', `${path}:${line}`]
const withColon = (path: string, line: number): string[] => [`${path}:${line}`]
const withPlus = (path: string, line: number): string[] => [`+${line}`, path]
const withFlag = (path: string, line: number): string[] => ['--line', String(line), path]

/** Editors with a window of their own. The system's opener is never used: it may run a script in place of showing it. */
const EDITORS = new Map(
  Object.entries({
    ...{ code: goTo, cursor: goTo, windsurf: goTo, codium: goTo, zed: withColon, subl: withColon },
    ...{ idea: withFlag, pycharm: withFlag, webstorm: withFlag, kate: withFlag },
    ...{ gedit: withPlus, 'gnome-text-editor': withPlus, gvim: withPlus, mvim: withPlus },
    notepad: (path: string) => [path],
  }),
)

export function openInEditor(path: string, line: number, env: Environment): void {
  const preferred = [env.VISUAL, env.EDITOR].map((command) => basename(command?.split(' ')[0] ?? ''))
  const commands = [...preferred, ...EDITORS.keys()].flatMap((name) => {
    const args = EDITORS.get(name)?.(path, line)
    const program = args && findProgram(name, env)
    return program ? [[program, ...args]] : []
  })
  const [program, ...args] = commands[0] ?? (process.platform === 'darwin' ? ['/usr/bin/open', '-t', path] : [])
  if (!program) throw refusal('process.no-editor', { path })
  // The editor outlives Skillwalk, and shows its own errors.
  // Through execa, which quotes the arguments for an editor that is a `.cmd` file.
  void import('execa').then(({ execa }) =>
    execa(program, args, {
      env,
      extendEnv: false,
      detached: true,
      cleanup: false,
      stdio: 'ignore',
      reject: false,
    }).nodeChildProcess.unref(),
  )
}
