import { compareRuns } from '../../domain/results/comparison'
import type { Into } from '../records/homes'
import type { RecordSource } from '../records/record-file'
import type { RecordRequest } from '../records/source'
import type { Db } from '../store/database'
import { deleteRuns } from '../store/deletion'
import { digestRuns } from '../store/digests'
import { loadRun } from '../store/runs'
import { searchRuns } from '../store/search'

/** Work on stored runs that can take seconds. Each job starts a thread, so what only some need is loaded late. */
export const JOBS = {
  ...{ deleteRuns, searchRuns, digestRuns },
  importRecords: async (db: Db, sources: readonly RecordSource[], into: Into) =>
    (await import('../records/import')).importRecords(db, sources, into),
  exportRecord: async (db: Db, request: RecordRequest) =>
    (await (await import('../records')).makeRecord(db, request)).toString(),
  /** Handing a large record from thread to thread would take longer than making it. */
  saveRecord: async (db: Db, request: RecordRequest, path: string) =>
    (await import('../records')).saveRecord(db, request, path),
  compareRuns: (db: Db, before: string, after: string) => compareRuns(loadRun(db, before), loadRun(db, after)),
}
