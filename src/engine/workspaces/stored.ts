import { join } from 'node:path'
import type { Attempt } from '../../domain/model/run'
import { historyOf, versionsAt, workspaceFor, type Workspace } from '../../domain/model/workspace'
import { originalFile } from '../attempts/originals'
import type { Db } from '../store/database'
import { loadBlob, loadWorkspaceFiles } from '../store/revisions'
import { DESCRIPTION } from './snapshot'

/** The skill's own, as a revision pins it. */
export function loadWorkspace(db: Db, folder: string, revisionId: string): Workspace | undefined {
  const [file] = loadWorkspaceFiles(db, revisionId, DESCRIPTION)
  return (
    file &&
    (JSON.parse(originalFile(db, join(folder, 'skillwalk.yaml'), file.hash, file.content).toString()) as Workspace)
  )
}

/** A file that an attempt's workspace was given, as it is stored. Undefined unless it is certain which version that was. */
export function loadGiven(db: Db, { revision, case: each }: Attempt, path: string): Buffer | undefined {
  const [file] = loadWorkspaceFiles(db, revision.id, DESCRIPTION)
  const workspace = workspaceFor(file && (JSON.parse(file.content.toString()) as Workspace), each.workspace)
  const { commits = [], checkout } = historyOf(workspace?.written ?? {}) ?? {}
  const fixtures = each.fixtures?.flatMap(({ files }) => files).filter(({ name }) => name === path) ?? []
  const versions = [...fixtures, ...versionsAt(path, workspace)]
  const isStraight = !checkout && new Set(commits.flatMap(({ branch }) => branch ?? [])).size <= 1
  const given = isStraight || versions.length === 1 ? versions.at(-1) : undefined
  return typeof given === 'string' ? Buffer.from(given) : given && loadBlob(db, given.hash)
}
