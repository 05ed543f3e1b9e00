import { basename } from 'node:path'
import { version } from '../../../package.json'
import { parseJson } from '../../domain/model/json'
import type { KeptRow } from '../../domain/model/library'
import { pathFrom } from '../paths'
import { writeInPassing, type Db } from '../store/database'
import { maskOf } from '../store/masking'
import { getSetting, setSetting } from '../store/settings'
import type { Known } from './stamp'

export interface StampedRow extends KeptRow {
  /** The row holds for as long as the skill's stamp is this one. */
  readonly seen?: { readonly stamp: string; readonly known: Known }
}

/** Another version of Skillwalk may have other columns, and other rules. */
const FORMAT = `${version} board 2`

export function blankRow(root: string, folder: string): KeptRow {
  return { folder, path: pathFrom(root, folder) || basename(folder), checked: null, release: null }
}

/** So that a library's board is there at once when it is opened again. */
export function keepLibraryRows(db: Db, root: string, rows: readonly StampedRow[]): void {
  const text = JSON.stringify({ version: FORMAT, rows: maskOf(db).all(rows) })
  writeInPassing(db, () => setSetting(db, `library.${root}`, text))
}

export function libraryRows(db: Db, root: string): readonly StampedRow[] {
  const kept = parseJson(getSetting(db, `library.${root}`) ?? '') as { version: string; rows: StampedRow[] } | undefined
  return kept?.version === FORMAT ? kept.rows : []
}
