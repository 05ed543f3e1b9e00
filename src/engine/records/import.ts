import { randomUUID } from 'node:crypto'
import type { Fit, Imported } from '../../domain/contract'
import { skillsFitting } from '../skills/identity'
import { write, type Db } from '../store/database'
import { mergeRecord, type Incoming } from '../store/merge'
import { preloading } from '../store/preload'
import { skillOfRun } from '../store/runs'
import { readRecord } from './read-record'
import { OpenRecord, type RecordSource } from './record-file'

class Ambiguous extends Error {
  constructor(
    readonly skillName: string,
    readonly fits: readonly Fit[],
  ) {
    super()
  }
}

/** The skill that has one of its runs already, or else its revision, or else its name. */
function homeOf(db: Db, { skillName, runs, signOffs, deletions }: Incoming): string {
  const stored = runs.map(({ run }) => skillOfRun(db, run.id)).find(Boolean)
  if (stored) return stored
  const [{ revision } = { revision: null }] = [
    ...runs.map(({ run }) => run),
    ...signOffs,
    ...deletions.map(({ run }) => run),
  ]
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
  const opened: OpenRecord[] = []
  try {
    for (const source of sources) opened.push(new OpenRecord(source))
    const records = opened.map(readRecord)
    // Asked now too, so that the question comes before the long part.
    if (!into) for (const record of records) homeOf(db, record)
    const runs = preloading(db, records, (preloaded) =>
      write(db, () => records.flatMap((record) => mergeRecord(db, into ?? homeOf(db, record), record, preloaded))),
    )
    const imported = runs.filter(Boolean).length
    return { imported, skipped: runs.length - imported, skillName: records[0]?.skillName ?? '', fits: [] }
  } catch (error) {
    if (error instanceof Ambiguous) return { imported: 0, skipped: 0, skillName: error.skillName, fits: error.fits }
    throw error
  } finally {
    for (const record of opened) record.close()
  }
}
