import { randomUUID } from 'node:crypto'
import type { Fit, Imported } from '../../domain/contract'
import { skillsFitting } from '../skills/identity'
import type { Bundle } from '../store/bundle'
import { write, type Db } from '../store/database'
import { mergeBundle } from '../store/merge'
import { skillOfRun } from '../store/runs'
import { readRecord, type RecordSource } from './read-record'

class Ambiguous extends Error {
  constructor(
    readonly skillName: string,
    readonly fits: readonly Fit[],
  ) {
    super()
  }
}

/** The skill that has one of its runs already, or else its revision, or else its name. */
function homeOf(db: Db, { skillName, runs, signOffs, deletions }: Bundle): string {
  const [stored] = runs.flatMap(({ id }) => skillOfRun(db, id) ?? [])
  if (stored) return stored
  const [{ revision } = { revision: null }] = [...runs, ...signOffs, ...deletions.map(({ run }) => run)]
  const fits = revision ? skillsFitting(db, skillName, revision) : []
  if (fits.length > 1) throw new Ambiguous(skillName, fits)
  return fits[0]?.skillId ?? randomUUID()
}

/**
 * All of the records or none. It writes to the database and nowhere else, and runs nothing.
 * `into` is the skill that they join. Without it, a record that fits several skills stops the import, and `fits` lists them.
 */
export function importRecords(
  db: Db,
  sources: readonly RecordSource[],
  into: string | null = null,
): Imported & { skillName: string; fits: readonly Fit[] } {
  const bundles = sources.map(readRecord)
  try {
    const runs = write(db, () => bundles.flatMap((bundle) => mergeBundle(db, into ?? homeOf(db, bundle), bundle)))
    const imported = runs.filter(Boolean).length
    return { imported, skipped: runs.length - imported, skillName: bundles[0]?.skillName ?? '', fits: [] }
  } catch (error) {
    if (error instanceof Ambiguous) return { imported: 0, skipped: 0, skillName: error.skillName, fits: error.fits }
    throw error
  }
}
