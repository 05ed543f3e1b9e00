// A skill's own workspace is part of its revision.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { namedAnywhere } from '../../domain/model/fixture-file'
import { filesOf, type Workspace } from '../../domain/model/workspace'
import { refusal } from '../../messages/problem'
import { hashOf } from '../files/hash'
import { unreadable } from '../files/text'
import type { SnapshotFile } from '../skills/snapshot-file'

/** Among a revision's workspace files, the one that says what is made of the rest. */
export const DESCRIPTION = 'skillwalk.yaml#workspace'

/** What an agent reads only once it has loaded a skill. All else can bear on whether it does. */
const isReadLate = (role: string, name: string): boolean =>
  !name.endsWith('/SKILL.md') && (role === 'beside' || (role === 'plugin' && /^(\.\.\/)+skills\//.test(name)))

/** What a workspace adds to two of a revision's hashes. */
export function bearingOf({ written, sources }: Workspace): Record<'triggering' | 'files', unknown[]> {
  const named = (isLate: boolean): string[][] =>
    sources.flatMap(({ role, files }) => namedAnywhere(files.filter(({ name }) => isReadLate(role, name) === isLate)))
  return { triggering: [written, named(false)], files: named(true) }
}

/** By path from the skill's root. Throws a Refusal for a workspace that cannot be made. */
export async function workspaceFiles(folder: string, workspace: Workspace): Promise<SnapshotFile[]> {
  if (workspace.fault) throw refusal('workspaces.unusable', { fault: workspace.fault })
  const described = Buffer.from(JSON.stringify(workspace, null, 2))
  const files = [{ path: DESCRIPTION, executable: false, hash: hashOf(described), content: described }]
  for (const [path, { hash, executable = false }] of new Map(filesOf(workspace).map((file) => [file.from, file]))) {
    const content = await readFile(join(folder, path)).catch((error: unknown) => {
      throw unreadable(path, error)
    })
    if (hashOf(content) !== hash) throw refusal('case-fixture.changing', { path })
    files.push({ path, executable, hash, content })
  }
  return files
}
