// What Windows does in its own way: command lines, folders that others cannot open, and trees of processes.
import { spawnSync } from 'node:child_process'
import { userInfo } from 'node:os'
import { join } from 'node:path'

export const isWindows = (): boolean => process.platform === 'win32'

/** By its full path, since Windows would look in the working folder first. */
export function systemProgram(name: string): string {
  return join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', `${name}.exe`)
}

/** As a program's runtime takes it apart again. No shell reads it, so only quotes and the backslashes before them count. */
export function commandLineOf(args: readonly string[]): string {
  const quoted = (arg: string): string => `"${arg.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '\\"')}"`
  return args.map((arg) => (/^[\w=:./-]+$/.test(arg) ? arg : quoted(arg))).join(' ')
}

/** Takes away the rights that a new folder inherits, which outside the home are everybody's. False if it cannot. */
export function keepPrivate(folder: string): boolean {
  const user = [process.env.USERDOMAIN, userInfo().username].filter(Boolean).join('\\')
  const args = [folder, '/inheritance:r', '/grant:r', `${user}:(OI)(CI)F`, '/q']
  return spawnSync(systemProgram('icacls'), args, { windowsHide: true }).status === 0
}

/** Only for a process that is known to be alive: Windows soon gives a dead one's id to another. */
export function endTree(pid: number): void {
  spawnSync(systemProgram('taskkill'), ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
}

/** A relative path, with `_` for what Windows allows in no name. Node can make some that no other program could open. */
export function asWindowsPath(path: string): string {
  return path
    .replace(/[<>:"|?*\\\p{Cc}]|[. ](?=\/|$)/gu, '_')
    .replace(/(?<=^|\/)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(?=[./]|$)/gi, '$&_')
}
