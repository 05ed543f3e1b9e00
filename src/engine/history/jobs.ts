import { compareRuns } from '../../domain/comparison'
import { exportRun } from '../records'
import { importRecords } from '../records/import'
import type { Db } from '../store/database'
import { loadRun } from '../store/runs'
import { deleteRuns } from './deletion'
import { searchRuns } from './search'

/** Work on stored runs that can take seconds. */
export const JOBS = {
  ...{ exportRun, importRecords, deleteRuns, searchRuns },
  compareRuns: (db: Db, before: string, after: string) => compareRuns(loadRun(db, before), loadRun(db, after)),
}
