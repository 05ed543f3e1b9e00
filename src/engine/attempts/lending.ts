import { existsSync } from 'node:fs'
import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { causeOf, refusal } from '../../messages/problem'
import { isInside } from '../paths'
import { listSkillFiles, noFolder, repositoryOf } from '../skills/files'
import { placeOf } from '../skills/places'
import { privateAmong } from '../skills/private-files'
import type { SnapshotFile } from '../skills/revision'
import { copyPackages } from './workspace'

/** One of the user's key files, as an attempt was given it. */
export interface LentFile {
  /** In full. */
  readonly path: string
  readonly content: Buffer
}

/** By path from the skill's root. */
type Loans = ReadonlyMap<string, 'private' | 'packages'>

/** Copies what a skill needs but a revision does not store, its installed packages and the user's keys, from its folder. */
export class Lender {
  /** What the folder had when the run began. An attempt without one of these could fail through no fault of the skill. */
  private readonly promised: Loans

  constructor(
    private readonly folder: string,
    private readonly files: readonly SnapshotFile[],
  ) {
    if (!existsSync(folder)) throw noFolder(folder)
    this.promised = this.loans()
  }

  private loans(): Loans {
    if (!existsSync(this.folder)) return new Map()
    const listed = listSkillFiles(this.folder)
    const isBesideOwn = (path: string): boolean =>
      !placeOf(path) || this.files.some((file) => posix.dirname(file.path) === posix.dirname(path))
    // A virtual environment is large, and of use only to a skill that runs the Python in it.
    const isRun = (path: string): boolean => {
      const named = new RegExp(`${posix.basename(path).replace(/\W/g, '\\$&')}\\W{1,6}(bin|Scripts)\\b`)
      return this.files.some(
        (file) =>
          file.content.length <= LIMITS.textFileBytes &&
          !/readme/i.test(file.path) &&
          named.test(file.content.toString('latin1')),
      )
    }
    const packages = listed.unentered.filter(
      ({ path, holds }) => holds === 'packages' && (posix.basename(path) === 'node_modules' || isRun(path)),
    )
    return new Map(
      [
        ...privateAmong(this.folder, listed).map(({ path }) => [path, 'private'] as const),
        ...packages.map(({ path }) => [path, 'packages'] as const),
      ].filter(([path]) => isBesideOwn(path)),
    )
  }

  /** Throws a Refusal unless the copy in `target` gets it all. */
  async lend(target: string): Promise<LentFile[]> {
    const lent: LentFile[] = []
    for (const [path, kind] of new Map([...this.promised, ...this.loans()])) {
      const [from, to] = [join(this.folder, path), join(target, path)]
      try {
        if (kind === 'packages') await this.lendPackages(from, to)
        else {
          const content = await readFile(from)
          await mkdir(dirname(to), { recursive: true })
          await writeFile(to, content, { mode: 0o600 })
          lent.push({ path: to, content })
        }
      } catch (error) {
        throw refusal('attempt.not-lent', { path: from, isGone: !existsSync(from), cause: causeOf(error) })
      }
    }
    return lent
  }

  private async lendPackages(from: string, to: string): Promise<void> {
    const real = await realpath(from)
    if (isInside(real, repositoryOf(this.folder) ?? this.folder)) await copyPackages(real, to)
  }
}
