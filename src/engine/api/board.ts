import type { EngineApi } from '../../domain/contract'
import { nameOfRow, type Leg, type LibraryRow } from '../../domain/model/library'
import { refusal } from '../../messages/problem'
import { trustFolders } from '../store/folders'
import type { Engine } from '../workbench/engine'

type Calls = 'lookAtLibrary' | 'trustSkills' | 'walkLibrary' | 'sampleLibrary' | 'stopLibraryRun'

/** The calls of the Library screen. */
export function boardApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, opened, libraryWalk, librarySampling } = engine
  function rowsOf(folders: readonly string[]): LibraryRow[] {
    const library = opened.libraryState
    if (!library) throw refusal('board.no-library')
    const rows = new Map(library.rows.map((row) => [row.folder, row]))
    return [...new Set(folders)].map((folder) => {
      const row = rows.get(folder)
      if (row) return row
      throw refusal('board.not-in-library', { folder })
    })
  }
  const legOf = (row: LibraryRow, size = 0): Leg => ({ folder: row.folder, name: nameOfRow(row), size, problem: null })

  return {
    lookAtLibrary: () => opened.lookAtLibrary(),
    trustSkills: (folders) =>
      engine.change(() => {
        trustFolders(
          db,
          rowsOf(folders).map((row) => ({ path: row.folder, name: nameOfRow(row) })),
        )
        opened.lookAtLibrary()
      }),
    walkLibrary: (folders, choice, runsAhead) =>
      engine.move(() =>
        libraryWalk.start(
          rowsOf(folders).map((row) => legOf(row, row.release?.toWalk)),
          { ...choice, runsAhead },
        ),
      ),
    sampleLibrary: (folders, choice, sampling) =>
      engine.change(() =>
        librarySampling.start(
          rowsOf(folders).map((row) => legOf(row, (row.release?.toSample.attempts ?? 0) * sampling.samples)),
          choice,
          sampling,
        ),
      ),
    stopLibraryRun: (kind) => {
      if (kind === 'sample') return librarySampling.stop()
      const wasWalking = libraryWalk.stop()
      // Not behind other changes: one of them may be waiting for the agent.
      if (wasWalking) engine.runner.cancelPreparing()
      return engine.change(() => wasWalking && opened.backToLibrary())
    },
  }
}
