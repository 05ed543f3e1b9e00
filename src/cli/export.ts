import { existsSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { RecordFormat } from '../domain/contract/record-formats'
import { refusal } from '../messages/problem'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { makeRecord, saveRecord } from '../engine/records'
import { partLabel } from '../engine/records/release-text'
import { onDiskOf, type OnDisk, type RecordRequest } from '../engine/records/source'
import { findSkill } from '../engine/skills/discovery'
import { skillsCalled } from '../engine/skills/identity'
import type { Db } from '../engine/store/database'
import { closeDatabase } from '../engine/store/owners'
import { listRuns, readRun } from '../engine/store/runs'
import { say } from '../messages/say'
import { gather } from './gathering'
import { openStore } from './opening'
import { EXIT, tell, write, type Exit } from './output'
import { runNamed } from './run-named'

export interface ExportOptions {
  readonly run?: string
  readonly format: RecordFormat
  readonly out?: string
  readonly mask: boolean
}

/** A skill whose folder was deleted is found by its old path or its name. */
function goneSkill(db: Db, given: string): OnDisk {
  const [fit, ...others] = skillsCalled(db, given, resolve(given))
  if (!fit) throw refusal('cli.no-runs', { name: given, folder: dataFolder() })
  if (others.length > 0)
    throw refusal('cli.export.several-skills', {
      name: given,
      folders: [fit, ...others].flatMap(({ folders }) => folders),
    })
  return { skillId: fit.skillId, skillName: given, release: null, scripts: [], checklist: null }
}

export function checkOut(out: string | undefined): void {
  if (out && (!existsSync(dirname(resolve(out))) || statSync(out, { throwIfNoEntry: false })?.isFile() === false))
    throw refusal('cli.export.bad-out', { out })
}

export async function exportRecord(given: string, { run = '', format, out, mask }: ExportOptions): Promise<Exit> {
  checkOut(out)
  const folder = existsSync(given) ? await findSkill(given) : null
  const db = openStore()
  const found = folder && (await gather(db, folder))
  const onDisk = found ? onDiskOf(found.gathered, found.inspection) : goneSkill(db, given)
  const id = run && runNamed(run, listRuns(db, onDisk.skillId), onDisk.skillName)
  const masksFor = mask ? await userEnvironment(true) : null
  const request: RecordRequest = { ...onDisk, format, masksFor, extent: id ? { runIds: [id] } : 'release' }
  if (!out) write(await makeRecord(db, request))
  else {
    await saveRecord(db, request, out)
    tell(say('cli.wrote', { path: out }))
  }
  const part = found && id && partLabel(readRun(db, id, []), found.inspection.skill.cases)
  if (part) tell(part)
  closeDatabase(db)
  return EXIT.passed
}
