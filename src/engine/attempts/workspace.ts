import { randomBytes } from 'node:crypto'
import { existsSync, lstatSync, mkdirSync, realpathSync, rmdirSync } from 'node:fs'
import { cp, lstat, mkdir, readdir, readlink, rm } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, isAbsolute, join, parse, resolve } from 'node:path'
import { causeOf, refusal } from '../../messages/problem'
import type { Agent, Place } from '../agents/agent'
import { removeTraces } from '../agents/traces'
import { hashOf } from '../files/hash'
import { ancestorsOf, isInside } from '../paths'
import { letTaggedEnd } from '../process/ending'
import { endTagged, isRunning, newestPid } from '../process/processes'
import { isWindows, keepPrivate } from '../process/windows'

const tempVariable = (): string => (isWindows() ? 'TEMP' : 'TMPDIR')

/** One fixed folder, in which the next launch finds what a crash left. Outside the home, where agent files live. */
function parentPath(): string {
  // Only the native call spells out a short name such as ZHANGS~1, which Windows gives in TEMP.
  const temporary = realpathSync.native(tmpdir())
  const home = existsSync(homedir()) ? realpathSync.native(homedir()) : homedir()
  const shared = isWindows() ? join(parse(temporary).root, 'Temp') : realpathSync('/tmp')
  const isAtHome = home !== parse(home).root && isInside(temporary, home)
  // A user's name may have spaces or quotes, which every command that names a script would have to escape.
  return join(isAtHome ? shared : temporary, `skillwalk-${process.getuid?.() ?? hashOf(home).slice(0, 8)}`)
}

function makePrivate(folder: string): void {
  try {
    const isNew = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined
    if (!isNew || !isWindows() || keepPrivate(folder)) return
    rmdirSync(folder)
  } catch (error) {
    throw refusal('workspace.not-created', { folder, cause: causeOf(error), variable: tempVariable() })
  }
  throw refusal('workspace.not-restricted', { folder, variable: tempVariable() })
}

function isOursAlone(path: string): boolean {
  const stats = lstatSync(path)
  return stats.isDirectory() && (!process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o077) === 0))
}

export function workspaceParent(agent?: Agent): string {
  const parent = parentPath()
  const variable = tempVariable()
  makePrivate(parent)
  if (!isOursAlone(parent)) throw refusal('workspace.not-private', { folder: parent, variable })
  const above = ancestorsOf(parent).flatMap((folder) => (agent?.ancestorFiles ?? []).map((file) => join(folder, file)))
  const stray = above.find((path) => existsSync(path))
  if (stray) throw refusal('workspace.stray-file', { path: stray, variable })
  return realpathSync.native(parent)
}

/** The name says which process owns it, and nothing about the case. */
export async function createPlace(agent?: Agent): Promise<Place> {
  const scratch = join(workspaceParent(agent), `${process.pid}-${randomBytes(4).toString('hex')}`)
  const workspace = join(scratch, 'workspace')
  // On Windows nothing shows who made the parent, or whom it lets in.
  makePrivate(scratch)
  await mkdir(workspace)
  return { scratch, workspace, firstPid: newestPid() }
}

export function tagOf({ scratch }: Pick<Place, 'scratch'>): string {
  return basename(scratch)
}

export async function removePlace(place: Pick<Place, 'scratch' | 'firstPid'>): Promise<void> {
  await endTagged(tagOf(place), place.firstPid)
  // The place goes either way, or a trace that cannot be removed would fail every later sweep.
  await removeTraces(place, tagOf(place)).finally(() =>
    rm(place.scratch, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) => {
      // Windows keeps a folder while a virus scanner or a stray process has it open. A later sweep takes it.
      if (!isWindows()) throw error
    }),
  )
}

/** Installed packages are no part of a revision, but the skill's scripts need them. */
export async function copyPackages(source: string, target: string): Promise<void> {
  if (!(await lstat(source).catch(() => null))?.isDirectory()) return
  const staysInside = async (path: string): Promise<boolean> => {
    const link = await readlink(path).catch(() => null)
    if (link === null) return true
    // A virtual environment's Python is a link to the system's.
    return isAbsolute(link) ? /^python[\d.]*$/.test(basename(path)) : isInside(resolve(dirname(path), link), source)
  }
  await cp(source, target, { recursive: true, verbatimSymlinks: true, filter: staysInside })
}

/** Clears up after engines that died: their agents' processes, then their workspaces. */
export async function sweepWorkspaces(): Promise<void> {
  const parent = parentPath()
  if (!existsSync(parent) || !isOursAlone(parent)) return
  const abandoned = (await readdir(parent)).filter((name) => {
    const owner = /^(\d+)-[\da-f]{8}$/.exec(name)?.[1]
    return owner && !isRunning(Number(owner))
  })
  await Promise.all(abandoned.map(letTaggedEnd))
  for (const name of abandoned) await removePlace({ scratch: join(parent, name) })
}
