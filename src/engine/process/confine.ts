import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { ancestorsOf, isInside } from '../paths'
import type { Environment } from './environment'
import { execute } from './execute'
import { listeningPorts } from './ports'
import { findProgram } from './programs'

export interface Confinement {
  /** The only folders that it may write to. */
  readonly writable: readonly string[]
  /** Beside the home and the temporary folders, what it must not read. */
  readonly hidden: readonly string[]
  /** The programs that it runs, which may be installed in one of those. */
  readonly programs: readonly string[]
  /** What else it needs from those, such as packages. */
  readonly readable?: readonly string[]
  readonly hasNetwork?: boolean
  readonly env: Environment
}

/** What it sees of the file system, by real paths. */
interface View extends Record<'hidden' | 'readable' | 'writable', readonly string[]> {
  /** The paths that it needs as they are written, which may lead through links. */
  readonly needed: readonly string[]
}

const existing = (paths: readonly (string | null | undefined)[]): string[] =>
  paths.flatMap((path) => (path && isAbsolute(path) && existsSync(path) ? [path] : []))
const real = (paths: readonly string[]): string[] => [...new Set(paths.map((path) => realpathSync(path)))]

/** A runtime needs the libraries beside its `bin`, and a version manager's shim the versions beside it. */
function installOf(program: string): string {
  const folder = dirname(program)
  return /^(bin|shims)$/.test(basename(folder)) && !/\.local$/.test(dirname(folder)) ? dirname(folder) : folder
}

function viewOf({ writable, hidden, programs, readable = [], hasNetwork, env }: Confinement): View {
  const all = real(existing([env.HOME, homedir(), tmpdir(), '/tmp', '/var/tmp', '/run', ...hidden]))
    .filter((path) => path !== dirname(path))
    .sort((a, b) => a.length - b.length)
  const run = existing([...programs, findProgram('node', env), findProgram('python3', env)])
  // The list of name servers is often a link into /run.
  const read = existing([...(env.PATH ?? '').split(delimiter), ...readable, hasNetwork ? '/etc/resolv.conf' : null])
  const opened = real([...read, ...real(run).map(installOf)]).filter(
    (path) => all.some((above) => isInside(path, above)) && !all.some((inner) => isInside(inner, path)),
  )
  return { hidden: all, readable: opened, writable, needed: [...run, ...read] }
}

function isHidden({ hidden, readable, writable }: View, path: string): boolean {
  const isIn = (folder: string): boolean => isInside(path, folder)
  return !hidden.includes(path) && hidden.some(isIn) && ![...readable, ...writable].some(isIn)
}

/** Whether a path that is there for the user is not there for the confined command. */
export function hides(confinement: Confinement, path: string): boolean {
  return real(existing([path])).some((each) => isHidden(viewOf(confinement), each))
}

/** Each link on the way to a path that exists, with what it says. */
function linksTo(path: string): (readonly [string, string])[] {
  const link = ancestorsOf(path).findLast((each) => lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink())
  if (!link) return []
  const target = readlinkSync(link)
  return [[link, target], ...linksTo(resolve(dirname(link), target, relative(link, path)))]
}

function bubblewrap(confinement: Confinement): string[] | null {
  const program = findProgram('bwrap', confinement.env)
  if (!program) return null
  const view = viewOf(confinement)
  const links = [...new Map(view.needed.flatMap((path) => linksTo(resolve(path))))]
  return [
    ...[program, '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...(confinement.hasNetwork ? ['--share-net'] : []),
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...view.hidden.flatMap((path) => ['--tmpfs', path]),
    ...links.flatMap(([link, target]) => (isHidden(view, link) ? ['--symlink', target, link] : [])),
    ...view.readable.flatMap((path) => ['--ro-bind', path, path]),
    ...view.writable.flatMap((path) => ['--bind', path, path]),
    '--',
  ]
}

async function seatbelt(confinement: Confinement): Promise<string[]> {
  const { hidden, readable, writable } = viewOf(confinement)
  const under = (paths: readonly string[]): string => paths.map((path) => `(subpath ${JSON.stringify(path)})`).join(' ')
  // macOS has one loopback for all. A command may use it for its own servers, and not for those that are there already.
  // Not translated: sandbox rules.
  const offline = [
    `(deny network*) (allow network* ${under(writable)})`,
    '(allow network-bind network-inbound (local ip "localhost:*")) (allow network-outbound (remote ip "localhost:*"))',
    ...(await listeningPorts()).map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ]
  // Not translated: sandbox rules.
  const rules = [
    '(version 1) (allow default) (deny file-write*) (deny appleevent-send) (deny lsopen)',
    ...(confinement.hasNetwork ? [] : offline),
    `(deny file-read-data ${under(hidden)})`,
    `(allow file-read-data ${under([...readable, ...writable])})`,
    `(allow file-write* ${under(['/dev', ...writable])})`,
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
        ? await seatbelt(confinement)
        : null) ?? []
  const [cwd] = confinement.writable
  if (!program || !cwd) return null
  const canary = join(dirname(cwd), 'canary')
  // Not translated: a shell command.
  const { stdout } = await execute(program, [...args, '/bin/sh', '-c', '(: > "$0"); echo ran', canary], {
    cwd,
    env: {},
    extendEnv: false,
    timeout: 10_000,
  })
  return stdout === 'ran' && !existsSync(canary) ? [program, ...args] : null
}
