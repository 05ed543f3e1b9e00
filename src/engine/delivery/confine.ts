import { existsSync, realpathSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path'
import type { Environment } from '../process/environment'
import { execute } from '../process/execute'
import { isInside } from '../paths'
import { findProgram } from '../process/programs'

export interface Confinement {
  /** The only folders that it may write to. */
  readonly writable: readonly string[]
  /** Beside the home and the temporary folders, what it must not read. */
  readonly hidden: readonly string[]
  /** The program that is run, which may be installed in one of those. */
  readonly program: string
  readonly env: Environment
}

const existing = (paths: readonly (string | undefined)[]): string[] => [
  ...new Set(paths.flatMap((path) => (path && isAbsolute(path) && existsSync(path) ? [realpathSync(path)] : []))),
]

function foldersOf({ hidden, program, env }: Confinement): Record<'hidden' | 'readable', string[]> {
  const all = existing([env.HOME, homedir(), tmpdir(), '/tmp', '/var/tmp', '/run', ...hidden]).filter(
    (path) => path !== dirname(path),
  )
  // A runtime needs the libraries beside its `bin`, and a version manager's shim the versions beside it.
  const installs = existing([program, findProgram('node', env) ?? undefined, findProgram('python3', env) ?? undefined])
    .map(dirname)
    .map((folder) =>
      /^(bin|shims)$/.test(basename(folder)) && !/\.local$/.test(dirname(folder)) ? dirname(folder) : folder,
    )
  const needed = existing([...(env.PATH ?? '').split(delimiter), ...installs])
  const readable = needed.filter(
    (path) => all.some((above) => isInside(path, above)) && !all.some((inner) => isInside(inner, path)),
  )
  return { hidden: all.sort((a, b) => a.length - b.length), readable }
}

function bubblewrap(confinement: Confinement): string[] | null {
  const program = findProgram('bwrap', confinement.env)
  const { hidden, readable } = foldersOf(confinement)
  if (!program) return null
  return [
    ...[program, '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...hidden.flatMap((path) => ['--tmpfs', path]),
    ...readable.flatMap((path) => ['--ro-bind', path, path]),
    ...confinement.writable.flatMap((path) => ['--bind', path, path]),
    '--',
  ]
}

function seatbelt(confinement: Confinement): string[] {
  const { hidden, readable } = foldersOf(confinement)
  const under = (paths: readonly string[]): string => paths.map((path) => `(subpath ${JSON.stringify(path)})`).join(' ')
  const rules = [
    '(version 1) (allow default) (deny network*) (deny file-write*) (deny appleevent-send) (deny lsopen)',
    `(deny file-read-data ${under(hidden)})`,
    `(allow file-read-data ${under([...readable, ...confinement.writable])})`,
    `(allow file-write* ${under(['/dev', ...confinement.writable])})`,
  ]
  return ['/usr/bin/sandbox-exec', '-p', rules.join(' ')]
}

/**
 * What to put before a command so that it has no network and sees none of the user's files. Null where the system
 * offers nothing, or what it offers fails a trial: a write beside the first writable folder must not arrive.
 */
export async function confinerFor(confinement: Confinement): Promise<string[] | null> {
  const [program, ...args] =
    (process.platform === 'linux'
      ? bubblewrap(confinement)
      : process.platform === 'darwin'
        ? seatbelt(confinement)
        : null) ?? []
  const [cwd] = confinement.writable
  if (!program || !cwd) return null
  const canary = join(dirname(cwd), 'canary')
  const { stdout } = await execute(program, [...args, '/bin/sh', '-c', '(: > "$0"); echo ran', canary], {
    cwd,
    env: {},
    extendEnv: false,
    timeout: 10_000,
  })
  return stdout === 'ran' && !existsSync(canary) ? [program, ...args] : null
}
