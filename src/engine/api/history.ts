import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import type { Extent } from '../../domain/contract/calls'
import type { RecordFormat } from '../../domain/contract/record-formats'
import { lossesOf } from '../../domain/gate/release'
import type { Language } from '../../domain/model/language'
import { snapshotOf } from '../attempts/planning'
import type { Inspection } from '../checks/inspect'
import { replaceFile } from '../files/text'
import { changesBetween } from '../history/changes'
import { inThread } from '../history/in-thread'
import { recordName } from '../records/name'
import { onDiskOf, type RecordRequest } from '../records/source'
import { deletionsOf } from '../release'
import { whenDigested } from '../release/digesting'
import { noFolder } from '../skills/files'
import type { SnapshotFile } from '../skills/revision'
import { now } from '../store/database'
import { assertAtRest } from '../store/deletion'
import { loadListings } from '../store/digests'
import { maskOf } from '../store/masking'
import { loadRevisionFiles, loadWorkspaceFiles } from '../store/revisions'
import { ownerOf, readRun } from '../store/runs'
import { Engine } from '../workbench/engine'

type Calls =
  | `${'list' | 'search' | 'compare' | 'delete'}Runs`
  | `${'export' | 'save' | 'archive' | 'name' | 'import'}Record`
  | `read${'Changes' | 'Losses'}`

/** The calls of the History screen, and of records. */
export function historyApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, options } = engine
  const { dataFolder } = options
  const open = (): Inspection => engine.bench.skill.inspection
  async function requestFor(
    extent: Extent,
    format: RecordFormat,
    isMasked: boolean,
    language?: Language | null,
  ): Promise<RecordRequest> {
    const masksFor = isMasked ? await options.env : null
    return { extent, format, masksFor, language, ...onDiskOf(await engine.gather(), open()) }
  }
  const exportRecord: EngineApi['exportRecord'] = async (...args) =>
    inThread(dataFolder, 'exportRecord', await requestFor(...args))
  const nameRecord = (extent: Extent, format: RecordFormat): string =>
    recordName(open().skill.name, extent === 'release' ? null : readRun(db, extent.runIds[0] ?? '', []), format)

  return {
    exportRecord,
    nameRecord,
    saveRecord: async (extent, format, isMasked, path, language) =>
      inThread(dataFolder, 'saveRecord', await requestFor(extent, format, isMasked, language), path),
    listRuns() {
      const { skillId } = engine
      return whenDigested(db, skillId, engine.onDigesting, () => loadListings(db, skillId))
    },
    searchRuns: (text, runIds) => inThread(dataFolder, 'searchRuns', text, runIds),
    compareRuns: (before, after) => inThread(dataFolder, 'compareRuns', before, after),
    readChanges(before, after) {
      const stored = (id: string): SnapshotFile[] => [...loadRevisionFiles(db, id), ...loadWorkspaceFiles(db, id)]
      const { files, workspaceFiles = [] } = after ? { files: stored(after) } : snapshotOf(open())
      // What is stored is masked, and a line with a secret would seem to have changed.
      return maskOf(db).all(changesBetween(stored(before), [...files, ...workspaceFiles]))
    },
    readLosses: async (ids) => lossesOf((await engine.gather()).facts, ids).filter(({ wasCurrent }) => wasCurrent),
    async deleteRuns(ids, reason) {
      let freed = 0
      await engine.changeSampling(async () => {
        // Checked first, because `letGo` ends a live conversation even if the deletion is then refused.
        assertAtRest(
          db,
          ids.map((id) => ownerOf(db, id)),
        )
        const gathered = await engine.gather()
        const deletions = deletionsOf(db, gathered, ids, reason)
        await engine.runs.letGo(ids)
        freed = await inThread(dataFolder, 'deleteRuns', { id: gathered.skillId, name: open().skill.name }, deletions)
      })
      return freed
    },
    async archiveRecord(extent, isMasked, language) {
      const { folder } = open().skill
      const text = await exportRecord(extent, 'html', isMasked, language)
      if (!existsSync(folder)) throw noFolder(folder)
      const stem = `reports/${now().slice(0, 10)}-${extent === 'release' ? extent : extent.runIds[0]?.slice(0, 8)}`
      let path = `${stem}.html`
      for (let copy = 2; existsSync(join(folder, path)); copy++) path = `${stem}-${copy}.html`
      replaceFile(join(folder, path), text)
      return path
    },
    importRecord: (source, into) => inThread(dataFolder, 'importRecords', [source], into ?? null),
  }
}
