import { basename } from 'node:path'
import { replaceFile } from '../../engine/files/text'
import { userEnvironment } from '../../engine/process/environment'
import { LibraryRecord } from '../../engine/records/library'
import type { Listed, Member } from '../../engine/records/library/member'
import { onDiskOf } from '../../engine/records/source'
import { skillNameAt } from '../../engine/skills/source'
import type { Db } from '../../engine/store/database'
import { closeDatabase } from '../../engine/store/owners'
import { listRuns } from '../../engine/store/runs'
import { problem } from '../../messages/phrase'
import { Refusal, refusal } from '../../messages/problem'
import { say } from '../../messages/say'
import { checkOut, type ExportOptions } from '../export'
import { gatherEach } from '../gathering'
import { openStore } from '../opening'
import { EXIT, tell, write, type Exit } from '../output'
import { runNamed } from '../run-named'
import { brokenEntry, worstExit } from './entries'
import { pathIn, type Selection } from './selection'
import { labelsOf, printDetails, problemLines } from './table'

interface Exported {
  readonly member: Member<unknown>
  readonly exitCode: Exit
  readonly hasRuns: boolean
}

function exportEach(db: Db, library: Selection, record: LibraryRecord, run: string): Promise<Exported[]> {
  const names = library.folders.map((folder) => ({ name: skillNameAt(folder) }))
  const labelOf = labelsOf(library, names)
  const listedAt = (folder: string, name: string): Listed => ({
    ...{ name, path: pathIn(library, folder) },
    label: labelOf({ path: folder, name }),
  })
  return gatherEach<Exported>(
    db,
    library.folders,
    async ({ inspection, gathered }) => {
      const { folder, name, problem: unread } = inspection.skill
      const listed = listedAt(folder, name)
      const runs = listRuns(db, gathered.skillId)
      const hasRuns = runs.length > 0
      if (unread && !hasRuns) throw new Refusal(unread)
      const done = { exitCode: EXIT.passed, hasRuns }
      if (run && !hasRuns) return { ...done, member: record.withoutPart(listed, problem('library.record.no-runs')) }
      const extent = run ? { runIds: [runNamed(run, runs, name)] } : 'release'
      return { ...done, member: await record.memberOf(listed, { ...onDiskOf(gathered, inspection), extent }) }
    },
    (folder, thrown) => {
      const { name, exitCode, error } = brokenEntry(folder, thrown)
      return { member: record.withoutPart(listedAt(folder, name), error), exitCode, hasRuns: false }
    },
  )
}

export async function exportLibrary(library: Selection, { run = '', format, out, mask }: ExportOptions): Promise<Exit> {
  checkOut(out)
  if (run && run !== 'latest') throw refusal('library.export.has-id')
  const db = openStore()
  const record = new LibraryRecord(db, format, library.folders.length, mask ? await userEnvironment(true) : null)
  const all = await exportEach(db, library, record, run).finally(() => closeDatabase(db))
  const members = all.map(({ member }) => member)
  await record.join(basename(library.root), members, (content) => {
    if (out) replaceFile(out, content)
    else for (const part of typeof content === 'string' ? [content] : content) write(part)
  })
  if (out) tell(say('cli.wrote', { path: out }))
  printDetails(
    all.map(({ member: { label, error }, hasRuns }) => [
      label,
      error || !hasRuns ? problemLines(error ?? problem('library.record.no-runs')) : [],
    ]),
    tell,
  )
  return worstExit(all)
}
