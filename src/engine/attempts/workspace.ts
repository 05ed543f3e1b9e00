import { randomBytes } from 'node:crypto'
import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs'
import { cp, lstat, mkdir, readdir, readlink, rm } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, isAbsolute, join, parse, resolve } from 'node:path'
import { Refusal } from '../../domain/model/problem'
import type { Agent, Place } from '../agents/agent'
import { removeTraces } from '../agents/traces'
import { ancestorsOf, isInside } from '../paths'
import { letTaggedEnd } from '../process/ending'
import { endTagged, isRunning, newestPid } from '../process/processes'

const FIX_PARENT = 'Remove it, or set TMPDIR to another folder outside your home.'

/** One fixed folder, in which the next launch finds what a crash left. Outside the home, where agent files live. */
function parentPath(): string {
  const temporary = realpathSync(tmpdir())
  const shared = process.platform === 'win32' ? join(parse(temporary).root, 'Temp') : realpathSync('/tmp')
  const isAtHome = homedir() !== parse(homedir()).root && isInside(temporary, homedir())
  return join(isAtHome ? shared : temporary, `skillwalk-${process.getuid?.() ?? basename(homedir())}`)
}

function isOursAlone(path: string): boolean {
  const stats = lstatSync(path)
  return stats.isDirectory() && (!process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o077) === 0))
}

export function workspaceParent(agent?: Agent): string {
  const parent = parentPath()
  mkdirSync(parent, { recursive: true, mode: 0o700 })
  if (!isOursAlone(parent)) throw new Refusal(`${parent} is not a folder that only you can open.`, FIX_PARENT)
  const above = ancestorsOf(parent).flatMap((folder) => (agent?.ancestorFiles ?? []).map((file) => join(folder, file)))
  const stray = above.find((path) => existsSync(path))
  if (stray) throw new Refusal(`${stray} lies above the workspaces, and the agent would read it.`, FIX_PARENT)
  return parent
}

/** The name says which process owns it, and nothing about the case. */
export async function createPlace(agent?: Agent): Promise<Place> {
  const scratch = join(workspaceParent(agent), `${process.pid}-${randomBytes(4).toString('hex')}`)
  const workspace = join(scratch, 'workspace')
  await mkdir(workspace, { recursive: true })
  return { scratch, workspace, firstPid: newestPid() }
}

export function tagOf({ scratch }: Pick<Place, 'scratch'>): string {
  return basename(scratch)
}

export async function removePlace(place: Pick<Place, 'scratch' | 'firstPid'>): Promise<void> {
  await endTagged(tagOf(place), place.firstPid)
  // The place goes either way, or a trace that cannot be removed would fail every later sweep.
  await removeTraces(place, tagOf(place)).finally(() =>
    rm(place.scratch, { recursive: true, force: true, maxRetries: 3 }),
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
