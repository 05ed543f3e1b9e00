import { existsSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import type { Pin } from '../../domain/model/plan'
import { messageOf } from '../../domain/model/problem'
import { readPinned } from '../attempts/pins'
import { candidatesAround } from '../cases/discovery'
import { hashOf } from '../files/hash'
import { once } from '../files/read-once'
import { LISTED_FILES } from '../routing/roster'
import { layoutOf } from '../scripts/layout'
import { listSkillFiles } from '../skills/files'
import { foldersAround, MANIFESTS } from '../skills/plugin'
import { settingsPaths } from '../skills/settings'
import type { Db } from '../store/database'
import { storedStampOf } from '../store/stamps'

/** What the last check of a skill learnt that its stamp depends on. */
export interface Known {
  readonly name: string
  /** From its folder: the files that its cases and its workspace name, found or not. */
  readonly used: readonly string[]
  /** From its folder: what its text names outside it. A check asks only whether that is there. */
  readonly mentioned: readonly string[]
  /** What its results and its configurations stage beside it. */
  readonly pins: readonly { readonly kind: Pin['kind']; readonly from: string }[]
}

/** Each path stands alone, so that one which cannot be read hides no change to another. */
function stateOf(path: string): unknown {
  return once(`state ${path}`, () => {
    try {
      const stats = statSync(path, { throwIfNoEntry: false })
      // A copy may keep its original's time of modification, but never that of its last change.
      return stats?.isDirectory() ? hashOf(JSON.stringify(listSkillFiles(path, path))) : [stats?.ctimeMs, stats?.size]
    } catch (error) {
      return messageOf(error)
    }
  })
}

const isThere = (path: string): boolean => once(`there ${path}`, () => existsSync(path))

const pinnedHash = (folder: string, pin: Known['pins'][number]): string =>
  once(`pinned ${pin.kind} ${pin.from.startsWith('~/') ? pin.from : join(folder, pin.from)}`, () =>
    Object.values(readPinned(folder, [{ ...pin, name: '', hash: '' }])).join(),
  )

/** Any skill's description can put a routing result out of date. */
const listedStamp = (library: readonly string[]): string =>
  once(`listed ${library.length} ${library[0]}`, () =>
    hashOf(JSON.stringify(library.map((each) => [each, LISTED_FILES.map((file) => stateOf(join(each, file)))]))),
  )

function onDisk(folder: string, { name, used, mentioned, pins }: Known): unknown {
  const listed = listSkillFiles(folder)
  const { repository } = listed
  // Searched for each time, since a file may be new, or may not have had this skill's cases before.
  const candidates = candidatesAround(folder, name, repository).map(({ path }) => path)
  const outside = [
    ...[...candidates, ...used].filter((path) => /^\.\.(\/|$)/.test(path)).map((path) => join(folder, path)),
    ...settingsPaths(folder, repository),
    ...layoutOf({ folder, name, repository, files: [] }).files.map(({ realPath }) => realPath),
    ...foldersAround(folder, repository)
      .slice(1)
      .flatMap((above) => ['.gitignore', ...MANIFESTS].map((file) => join(above, file))),
  ]
  return [
    listed,
    outside.map((path) => [path, stateOf(path)]),
    mentioned.map((path) => isThere(resolve(folder, path))),
    pins.map((pin) => pinnedHash(folder, pin)),
  ]
}

/** Changes with what a skill's checks and its release check read. For many skills, call it inside `readingOnce`. */
export function stampOf(db: Db, folder: string, known: Known | undefined, library: readonly string[]): string {
  let files: unknown
  try {
    files = onDisk(folder, known ?? { name: basename(folder), used: [], mentioned: [], pins: [] })
  } catch (error) {
    files = messageOf(error)
  }
  const listed = known?.pins.some(({ kind }) => kind === 'library') && listedStamp(library)
  return hashOf(JSON.stringify([files, listed, storedStampOf(db, folder)])).slice(0, 16)
}
