import { join } from 'node:path'
import type { Workspace } from '../../domain/model/workspace'
import { originalFile } from '../attempts/originals'
import type { Db } from '../store/database'
import { loadWorkspaceFiles } from '../store/revisions'
import { DESCRIPTION } from './snapshot'

/** The skill's own, as a revision pins it. */
export function loadWorkspace(db: Db, folder: string, revisionId: string): Workspace | undefined {
  const [file] = loadWorkspaceFiles(db, revisionId, DESCRIPTION)
  return (
    file &&
    (JSON.parse(originalFile(db, join(folder, 'skillwalk.yaml'), file.hash, file.content).toString()) as Workspace)
  )
}
