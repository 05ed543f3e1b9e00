import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { copyFile, lstat, mkdir, readdir, rm, symlink } from 'node:fs/promises'
import { basename, delimiter, dirname, join } from 'node:path'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { refusal } from '../../messages/problem'
import type { ScriptAccess } from '../../domain/model/scripts'
import type { Place } from '../agents/agent'
import { copyPackages, createPlace, removePlace, tagOf } from '../attempts/workspace'
import type { Subject } from '../checks/rule'
import { unreadable } from '../files/text'
import { isInside, pathFrom, RUNNERS } from '../paths'
import { hides, type Confinement } from '../process/confine'
import { inherited, type Environment } from '../process/environment'
import { Guardian } from '../process/guardian'
import type { Command, Ran } from '../process/limited'
import { listeningPorts } from '../process/ports'
import { findProgram } from '../process/programs'
import { declaredRequirements } from '../requirements/declared'
import { NEVER_ENTERED } from '../skills/files'
import { confinementOf, runnerFor, type Run } from './confined'
import type { Layout } from './layout'
import { toolchainOf, type Python, type Toolchain } from './toolchain'

export interface Conditions {
  readonly env: Environment
  readonly access: ScriptAccess
  readonly signal: AbortSignal
}

interface ScratchCommand extends Pick<Command, 'argv' | 'cwd' | 'stdin' | 'seconds'> {
  readonly env?: Environment | undefined
  /** Keeps it from the network even where that is allowed. */
  readonly isOffline?: boolean | undefined
}

/** Without these some machines have no way out. One that holds a login is not passed on. */
const PROXY = /^(https?|all|no)_proxy$/i
/** Beside Python and Node, what script cases are run with. */
const INTERPRETERS = ['bash', 'bun', 'ruby', 'perl', 'php', 'pwsh', 'zsh']

/** By path: size and time, which is enough to see a write. */
export type Listing = ReadonlyMap<string, string>

export async function listFolder(root: string): Promise<Listing> {
  const listing = new Map<string, string>()
  const folders = [root]
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (listing.size + folders.length > LIMITS.skillFiles * 2) return listing
      const path = join(folder, entry.name)
      const stats = !NEVER_ENTERED.has(entry.name) && (await lstat(path).catch(() => null))
      if (stats && stats.isDirectory()) folders.push(path)
      else if (stats) listing.set(pathFrom(root, path), `${stats.size} ${stats.mtimeMs}`)
    }
  }
  return listing
}

export function changedPaths(before: Listing, after: Listing): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path))
}

export async function emptyFolder(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true })
  await mkdir(path, { recursive: true })
}

/** A workspace's own packages are links out of node_modules. A link to anything else opens nothing. */
function packageFolders(modules: string): string[] {
  if (basename(realpathSync(modules)) !== 'node_modules') return []
  const linksIn = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name)
      return entry.isSymbolicLink() ? [path] : entry.isDirectory() && entry.name.startsWith('@') ? linksIn(path) : []
    })
  const isOutside = (path: string): boolean =>
    existsSync(join(path, 'package.json')) && !isInside(realpathSync(path), modules)
  return [modules, ...linksIn(modules).filter(isOutside)]
}

/** A copy of a skill, with a home and a working folder of its own. Script tests run nowhere else. */
export class Scratch {
  readonly root: string
  readonly skill: string
  readonly home: string
  readonly work: string
  readonly access: ScriptAccess
  readonly toolchain: Toolchain
  python: Python | null = null
  /** Where servers of the user's listen, which a confined script does not reach. */
  portsOutside: readonly number[] = []
  private readonly signal: AbortSignal
  /** The repository's packages, which the copy links to. */
  private readonly linked = new Set<string>()
  private readonly runners = new Map<boolean, Promise<Run>>()
  private confinement: Confinement
  /** Bubblewrap ends with Skillwalk by itself. */
  private readonly guardian: Guardian | null

  private constructor(
    readonly place: Place,
    readonly source: Subject,
    readonly layout: Layout,
    { env, access, signal }: Conditions,
  ) {
    this.root = join(place.scratch, 'copy')
    this.skill = join(this.root, layout.skill)
    this.home = join(place.scratch, 'home')
    this.work = place.workspace
    this.access = access
    this.signal = signal
    this.toolchain = toolchainOf(source, env, access)
    this.confinement = confinementOf({ writable: [this.work, this.root, this.home], programs: [], env })
    this.guardian = access.unconfined || process.platform !== 'linux' ? new Guardian() : null
  }

  static async use<Result>(
    source: Subject,
    layout: Layout,
    conditions: Conditions,
    work: (scratch: Scratch) => Promise<Result>,
  ): Promise<Result> {
    if (layout.files.reduce((sum, { bytes }) => sum + bytes, 0) > LIMITS.skillBytes) {
      throw refusal('script-run.too-large', { limit: inMegabytes(LIMITS.skillBytes) })
    }
    const scratch = new Scratch(await createPlace(), source, layout, conditions)
    try {
      await scratch.copy()
      await scratch.emptyHome()
      await scratch.confine()
      return await work(scratch)
    } finally {
      await removePlace(scratch.place).finally(() => scratch.guardian?.dismiss())
    }
  }

  /** Also undoes whatever a script wrote into the last copy. */
  async copy(): Promise<void> {
    await emptyFolder(this.root)
    for (const { path, realPath } of this.layout.files) {
      this.signal.throwIfAborted()
      const target = join(this.root, path)
      await mkdir(dirname(target), { recursive: true })
      await copyFile(realPath, target).catch((error: unknown) => {
        throw unreadable(path, error)
      })
      if (basename(path) === 'package.json') await this.providePackages(dirname(realPath), dirname(target))
    }
  }

  /** The skill's own packages are copied. Those of the repository around it can be huge, and are linked. */
  private async providePackages(source: string, target: string): Promise<void> {
    const [from, to] = [join(source, 'node_modules'), join(target, 'node_modules')]
    if (!existsSync(from) || existsSync(to)) return
    if (isInside(target, this.skill)) return copyPackages(from, to)
    this.linked.add(from)
    await symlink(from, to, 'junction')
  }

  async emptyHome(): Promise<void> {
    await emptyFolder(this.home)
    await mkdir(join(this.home, 'tmp'))
  }

  /** Finds what its code needs from the user's folders, which it may then read. */
  private async confine(): Promise<void> {
    const { env } = this.toolchain
    const [python, node] = await Promise.all([this.toolchain.python(), this.toolchain.node()])
    const commanded = [this.source.settings.scripts.command ?? []].flat().flatMap((part) => part.split(/[\s;&|]+/))
    const declared = declaredRequirements(this.source).flatMap(({ kind, name }) => (kind === 'program' ? [name] : []))
    const named = [...INTERPRETERS, ...commanded, ...declared].filter((name) => /^\w[\w.+-]*$/.test(name))
    this.confinement = {
      ...this.confinement,
      programs: [...(python?.programs ?? []), node, ...named.map((name) => findProgram(name, env))].flatMap(
        (path) => path ?? [],
      ),
      readable: [RUNNERS, ...(python?.folders ?? []), ...[...this.linked].flatMap(packageFolders)],
    }
    this.python = python
    this.portsOutside = await listeningPorts()
  }

  hides(path: string): boolean {
    return hides(this.confinement, path)
  }

  async environment(hasNetwork: boolean): Promise<Environment> {
    const { env } = this.toolchain
    const [python, node] = await Promise.all([this.toolchain.python(), this.toolchain.node()])
    const first = [python?.path, node].flatMap((path) => (path ? [dirname(path)] : []))
    const proxies = Object.entries(env).filter(
      ([name, value]) => hasNetwork && PROXY.test(name) && !value.includes('@'),
    )
    return {
      ...inherited(env, this.home, join(this.home, 'tmp')),
      ...Object.fromEntries(proxies),
      PATH: [...first, env.PATH].join(delimiter),
      // Packages from `pip install --user` live under the real home.
      ...(python && { PYTHONUSERBASE: python.userBase, PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' }),
    }
  }

  async run({ isOffline, ...command }: ScratchCommand): Promise<Ran> {
    const { access, signal, guardian } = this
    const hasNetwork = access.network === 'allowed' && !isOffline
    const runner = this.runners.get(hasNetwork) ?? runnerFor({ ...this.confinement, hasNetwork }, access)
    this.runners.set(hasNetwork, runner)
    const env = { ...(await this.environment(hasNetwork)), ...command.env }
    return (await runner)({ ...command, env, tag: tagOf(this.place), signal, guardian })
  }
}
