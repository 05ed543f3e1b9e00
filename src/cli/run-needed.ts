import { needsOf, type Needs } from '../domain/gate/needed'
import { closeDatabase } from '../engine/store/owners'
import { gatherEach } from './gathering'
import { openStore } from './opening'

/** By folder: what each skill's release check lacks. One that cannot tell is absent, and all its cases run. */
export async function readNeeds(folders: readonly string[]): Promise<Map<string, Needs>> {
  const db = openStore()
  const found = await gatherEach<(readonly [string, Needs])[]>(
    db,
    folders,
    ({ gathered: { folder, facts } }) => [[folder, needsOf(facts)]],
    () => [],
  ).finally(() => closeDatabase(db))
  return new Map(found.flat())
}
