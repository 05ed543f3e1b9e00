import { existsSync } from 'node:fs'
import { copyFile, lstat, mkdir, readdir, rm, symlink } from 'node:fs/promises'
import { basename, delimiter, dirname, join } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { Refusal } from '../../domain/model/problem'
import { megabytes } from '../../messages/amounts'
import type { Place } from '../agents/agent'
import { copyPackages, createPlace, removePlace, tagOf } from '../attempts/workspace'
import { unreadable } from '../files/text'
import { isInside, pathFrom } from '../paths'
import { inherited, type Environment } from '../process/environment'
import { NEVER_ENTERED } from '../skills/files'
import type { Layout } from './layout'
import { runLimited, type Command, type Ran } from '../process/limited'
import type { Toolchain } from './toolchain'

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

/** A copy of a skill, with a home and a working folder of its own. Layer 2 runs nothing anywhere else. */
export class Scratch {
  readonly root: string
  readonly skill: string
  readonly home: string
  readonly work: string

  private constructor(
    readonly place: Place,
    readonly layout: Layout,
    readonly toolchain: Toolchain,
    private readonly signal: AbortSignal,
  ) {
    this.root = join(place.scratch, 'copy')
    this.skill = join(this.root, layout.skill)
    this.home = join(place.scratch, 'home')
    this.work = place.workspace
  }

  static async use<Result>(
    layout: Layout,
    toolchain: Toolchain,
    signal: AbortSignal,
    work: (scratch: Scratch) => Promise<Result>,
  ): Promise<Result> {
    if (layout.files.reduce((sum, { bytes }) => sum + bytes, 0) > LIMITS.skillBytes) {
      throw new Refusal(
        `The skill and its tests are larger than ${megabytes(LIMITS.skillBytes)}, and were not copied.`,
        'Move large data out of them.',
      )
    }
    const scratch = new Scratch(await createPlace(), layout, toolchain, signal)
    try {
      await scratch.copy()
      await scratch.emptyHome()
      return await work(scratch)
    } finally {
      await removePlace(scratch.place)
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
    await (isInside(target, this.skill) ? copyPackages(from, to) : symlink(from, to, 'junction'))
  }

  async emptyHome(): Promise<void> {
    await emptyFolder(this.home)
    await mkdir(join(this.home, 'tmp'))
  }

  private async environment(): Promise<Environment> {
    const { env } = this.toolchain
    const [python, node] = await Promise.all([this.toolchain.python(), this.toolchain.node()])
    const first = [python?.path, node].flatMap((path) => (path ? [dirname(path)] : []))
    return {
      ...inherited(env, this.home, join(this.home, 'tmp')),
      PATH: [...first, env.PATH].join(delimiter),
      // Packages from `pip install --user` live under the real home.
      ...(python && { PYTHONUSERBASE: python.userBase, PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' }),
    }
  }

  async run(
    command: Pick<Command, 'argv' | 'cwd' | 'stdin' | 'seconds'> & { env?: Environment | undefined },
  ): Promise<Ran> {
    const env = { ...(await this.environment()), ...command.env }
    return runLimited({ ...command, env, tag: tagOf(this.place), signal: this.signal })
  }
}
