import { compareRuns } from '../../domain/results/comparison'
import type { RecordFormat } from '../../domain/contract/calls'
import { makeRecord, saveRecord } from '../records'
import type { RecordContext } from '../records/context'
import type { RecordSource } from '../records/read-record'
import type { Db } from '../store/database'
import { loadRun } from '../store/runs'
import { deleteRuns } from '../store/deletion'
import { searchRuns } from '../store/search'

/** Work on stored runs that can take seconds. */
export const JOBS = {
  ...{ deleteRuns, searchRuns },
  importRecords: async (db: Db, sources: readonly RecordSource[]) =>
    (await import('../records/import')).importRecords(db, sources),
  exportRun: async (db: Db, id: string, format: RecordFormat, context: RecordContext) =>
    (await makeRecord(db, id, format, context)).toString(),
  /** Handing a large record from thread to thread would take longer than making it. */
  saveRun: (db: Db, id: string, format: RecordFormat, context: RecordContext, path: string) =>
    saveRecord(path, db, id, format, context),
  compareRuns: (db: Db, before: string, after: string) => compareRuns(loadRun(db, before), loadRun(db, after)),
}
