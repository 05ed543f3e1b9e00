import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { RecordFormat } from '../../domain/contract/calls'
import type { EngineApi } from '../../domain/contract'
import { withAgentVariables } from '../agents'
import type { Engine } from '../workbench/engine'
import { changesBetween } from '../history/changes'
import { assertAtRest } from '../store/deletion'
import { inThread } from '../history/in-thread'
import { contextOf, type RecordContext } from '../records/context'
import { recordName } from '../records/name'
import { snapshotOf } from '../attempts/planning'
import { noFolder } from '../skills/files'
import type { Inspection } from '../checks/inspect'
import { now } from '../store/database'
import { digestParts, withDigests } from '../store/digests'
import { loadRevisionFiles } from '../store/revisions'
import { ownerOf, readRun } from '../store/runs'
import { replaceFile } from '../files/text'

type Calls =
  | `${'list' | 'search' | 'compare' | 'delete'}Runs`
  | `${'export' | 'save' | 'archive'}Run`
  | 'nameRecord'
  | 'readChanges'
  | 'importRecord'

/** The calls of the History screen, and of records. */
export function historyApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, options } = engine
  const { dataFolder } = options
  const open = (): Inspection => engine.bench.skill.inspection
  const contextFor = async (format: RecordFormat, isMasked: boolean): Promise<RecordContext> => ({
    ...(await contextOf(format, open(), () => engine.release())),
    masksFor: isMasked ? withAgentVariables(await options.env) : null,
  })
  const exportRun = async (id: string, format: RecordFormat, isMasked: boolean): Promise<string> =>
    inThread(dataFolder, 'exportRun', id, format, await contextFor(format, isMasked))

  return {
    exportRun,
    nameRecord: (id, format) => recordName(readRun(db, id, []), format),
    saveRun: async (id, format, isMasked, path) =>
      inThread(dataFolder, 'saveRun', id, format, await contextFor(format, isMasked), path),
    listRuns() {
      const { skill } = open()
      return withDigests(db, skill, () => digestParts(db, skill, 'listing'))
    },
    searchRuns: (text, runIds) => inThread(dataFolder, 'searchRuns', text, runIds),
    compareRuns: (before, after) => inThread(dataFolder, 'compareRuns', before, after),
    readChanges: (before, after) =>
      changesBetween(loadRevisionFiles(db, before), after ? loadRevisionFiles(db, after) : snapshotOf(open()).files),
    async deleteRuns(ids) {
      let freed = 0
      await engine.changeSampling(async () => {
        // Letting go ends a live conversation, which a refusal must not cost.
        assertAtRest(ids.map((id) => ownerOf(db, id)))
        await engine.letGo(ids)
        freed = await inThread(dataFolder, 'deleteRuns', ids)
      })
      return freed
    },
    async archiveRun(id, isMasked) {
      const { folder } = open().skill
      const text = await exportRun(id, 'html', isMasked)
      if (!existsSync(folder)) throw noFolder(folder)
      const stem = `reports/${now().slice(0, 10)}-${id.slice(0, 8)}`
      let path = `${stem}.html`
      for (let copy = 2; existsSync(join(folder, path)); copy++) path = `${stem}-${copy}.html`
      replaceFile(join(folder, path), text)
      return path
    },
    importRecord: (source) => inThread(dataFolder, 'importRecords', [source]),
  }
}
