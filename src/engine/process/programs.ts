import { accessSync, constants, readlinkSync, statSync } from 'node:fs'
import { delimiter, dirname, isAbsolute, join } from 'node:path'
import type { Environment } from './environment'
import { isWindows } from './windows'

const ENDINGS = ['.exe', '.cmd', '.bat']
const IN_STORE = /[/\\]Microsoft[/\\]WindowsApps[/\\][^/\\]+$/i
/** It starts Linux, where no path of Windows leads anywhere. */
const WSL = /[/\\](System32|WindowsApps)[/\\]bash\.exe$/i

/** An app from the Store is a link that cannot be followed. With no Python installed, its link only offers one. */
function isStoreApp(path: string): boolean {
  return !/AppInstaller\w*Redirector\.exe$/i.test(readlinkSync(path))
}

export function isProgram(path: string): boolean {
  try {
    if (isWindows() && IN_STORE.test(path)) return isStoreApp(path)
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** Where Windows may have it, the likeliest first. */
function placesOnWindows(name: string, folders: readonly string[]): string[] {
  const within = (names: readonly string[]): string[] =>
    folders.flatMap((folder) =>
      names.flatMap((each) =>
        (/\.(exe|cmd|bat)$/i.test(each) ? [''] : ENDINGS).map((ending) => join(folder, each + ending)),
      ),
    )
  // Python's own installer has no `python3`, and by default puts only its launcher on PATH.
  if (/^python3?$/.test(name)) return [...within(['python3', 'python']), ...within(['py'])]
  if (!/^(ba)?sh$/.test(name)) return within([name])
  // Git for Windows puts its `cmd` folder on PATH, and keeps its shells beside that.
  const ofGit = within(['git']).filter(isProgram)
  return [
    ...within([name]).filter((path) => !WSL.test(path)),
    ...ofGit.map((git) => join(dirname(git), '..', 'bin', `${name}.exe`)),
  ]
}

export function findProgram(name: string, env: Environment): string | null {
  const entries = (isWindows() ? env.PATH?.replaceAll('"', '') : env.PATH)?.split(delimiter) ?? []
  // A relative entry could find a program inside the skill.
  const folders = entries.filter((folder) => isAbsolute(folder))
  const places = isWindows() ? placesOnWindows(name, folders) : folders.map((folder) => join(folder, name))
  return places.find(isProgram) ?? null
}

/** What runs a script of Skillwalk's for an agent. The desktop app's own program cannot. */
export function findNode(env: Environment): ReturnType<typeof findProgram> {
  return process.versions.electron ? findProgram('node', env) : process.execPath
}
