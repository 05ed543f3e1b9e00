import type { Fit, Imported } from '../../domain/contract'
import { refusal } from '../../messages/problem'
import { write, type Db } from '../store/database'
import { mergeRecord, type Incoming } from '../store/merge'
import { preloading } from '../store/preload'
import { Ambiguous, Homes, type Into } from './homes'
import { readRecord } from './read-record'
import { OpenRecord, type RecordSource } from './record-file'

interface Read {
  readonly incoming: Incoming
  /** Null unless it is from a library's record. */
  readonly path: string | null
}

interface ImportedSkill extends Imported {
  readonly name: string
  readonly path: string
}

function readAll(file: OpenRecord, into: Into): Read[] {
  const members = file.members()
  if (!members) return [{ incoming: readRecord(file), path: null }]
  if (typeof into === 'string' && members.length > 1)
    throw refusal('library.import.into-one', { name: file.name, count: members.length })
  return members.map(({ record, path }) => ({ incoming: readRecord(record), path }))
}

function counted(runs: readonly boolean[]): Imported {
  const imported = runs.filter(Boolean).length
  return { imported, skipped: runs.length - imported }
}

/**
 * All of the records or none. It writes to the database and nowhere else, and runs nothing.
 * Without `into`, a record that fits several skills stops the import, and `fits` lists them.
 */
export function importRecords(
  db: Db,
  sources: readonly RecordSource[],
  into: Into = null,
): Imported & { skillName: string; fits: readonly Fit[]; skills?: ImportedSkill[] } {
  const opened: OpenRecord[] = []
  try {
    for (const source of sources) opened.push(new OpenRecord(source))
    const all = opened.flatMap((file) => readAll(file, into))
    // Asked now too, so that the question comes before the long part.
    const trial = new Homes(db, into)
    const placed = all.filter(({ incoming, path }) => trial.of(incoming, path))
    const records = placed.map(({ incoming }) => incoming)
    const homes = new Homes(db, into)
    const merged = preloading(db, records, (preloaded) =>
      write(db, () =>
        placed.map(({ incoming, path }) => {
          const home = homes.of(incoming, path)
          return { name: incoming.skillName, path, runs: home ? mergeRecord(db, home, incoming, preloaded) : [] }
        }),
      ),
    )
    const skills = [...Map.groupBy(merged, ({ path }) => path)].flatMap(([path, own]) =>
      path === null ? [] : { name: own[0]?.name ?? '', path, ...counted(own.flatMap(({ runs }) => runs)) },
    )
    return {
      ...counted(merged.flatMap(({ runs }) => runs)),
      ...{ skillName: all[0]?.incoming.skillName ?? '', fits: [] },
      ...((all.length === 0 || all.some(({ path }) => path !== null)) && { skills }),
    }
  } catch (error) {
    if (error instanceof Ambiguous) return { imported: 0, skipped: 0, skillName: error.skillName, fits: error.fits }
    throw error
  } finally {
    for (const record of opened) record.close()
  }
}
