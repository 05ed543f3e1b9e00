import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Pin } from '../../domain/model/plan'
import { messageOf } from '../../domain/model/problem'
import { readPinned } from '../attempts/pins'
import { findCandidates } from '../cases/discovery'
import { hashOf } from '../files/hash'
import { once } from '../files/read-once'
import { layoutOf } from '../scripts/layout'
import { listSkillFiles } from '../skills/files'
import { foldersAround, MANIFESTS } from '../skills/plugin'
import { settingsPaths } from '../skills/settings'
import type { Db } from '../store/database'
import { storedStampOf } from '../store/stamps'

/** What the last check of a skill learnt that its stamp depends on. */
export interface Known {
  readonly name: string
  /** The case files that its settings name, whether or not they exist yet. */
  readonly namedCaseFiles: readonly string[]
  /** What its results and its configurations stage beside it. */
  readonly pins: readonly { readonly kind: Pin['kind']; readonly from: string }[]
}

const modifiedAt = (path: string): number | undefined =>
  once(`modified ${path}`, () => statSync(path, { throwIfNoEntry: false })?.mtimeMs)

const pinnedHash = (folder: string, pin: Known['pins'][number]): string =>
  once(`pinned ${pin.kind} ${pin.from.startsWith('~/') ? pin.from : join(folder, pin.from)}`, () =>
    Object.values(readPinned(folder, [{ ...pin, name: '', hash: '' }])).join(),
  )

function onDisk(folder: string, { name, namedCaseFiles, pins }: Known): unknown {
  const listed = listSkillFiles(folder)
  const { repository } = listed
  // Searched for each time, since a file may be new, or may not have had this skill's cases before.
  const candidates = findCandidates(folder, name, repository, {}).map(({ path }) => path)
  const outside = [
    ...[...candidates, ...namedCaseFiles].filter((path) => path.startsWith('../')).map((path) => join(folder, path)),
    ...settingsPaths(folder, repository),
    ...layoutOf({ folder, name, repository, files: [] }).files.map(({ realPath }) => realPath),
    ...foldersAround(folder, repository)
      .slice(1)
      .flatMap((above) => ['.gitignore', ...MANIFESTS].map((file) => join(above, file))),
  ]
  return [listed, outside.map((path) => [path, modifiedAt(path)]), pins.map((pin) => pinnedHash(folder, pin))]
}

/** Changes with what a skill's checks and its release check read. For many skills, call it inside `readingOnce`. */
export function stampOf(db: Db, folder: string, known?: Known): string {
  let files: unknown
  try {
    files = onDisk(folder, known ?? { name: basename(folder), namedCaseFiles: [], pins: [] })
  } catch (error) {
    files = messageOf(error)
  }
  return hashOf(JSON.stringify([files, storedStampOf(db, folder)])).slice(0, 16)
}
