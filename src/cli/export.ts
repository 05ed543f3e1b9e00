import { existsSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { RecordFormat } from '../domain/contract/calls'
import { Refusal } from '../domain/model/problem'
import { withAgentVariables } from '../engine/agents'
import { userEnvironment } from '../engine/process/environment'
import { dataFolder } from '../engine/paths'
import { makeRecord, saveRecord } from '../engine/records'
import { contextOf, NO_SKILL } from '../engine/records/context'
import { partLabel } from '../engine/records/formats/release-text'
import { loadRelease } from '../engine/release'
import { findSkill } from '../engine/skills/discovery'
import { listRuns, readRun } from '../engine/store/runs'
import { inspectOnce } from './inspect-once'
import { openStore } from './opening'
import { EXIT, tell, type Exit } from './output'
import { runNamed } from './run-named'

interface Options {
  readonly run?: string
  readonly format: RecordFormat
  readonly out?: string
  readonly mask: boolean
}

export async function exportRecord(given: string, { run = '', format, out, mask }: Options): Promise<Exit> {
  if (out && (!existsSync(dirname(resolve(out))) || statSync(out, { throwIfNoEntry: false })?.isFile() === false))
    throw new Refusal(`The record could not be written to ${out}.`, 'Give --out a file in a folder that exists.')
  const env = userEnvironment(true)
  const folder = existsSync(given) ? await findSkill(given) : null
  const db = openStore()
  const inspection = folder && (await inspectOnce(folder, env, db))
  // A record still reads after its skill has gone, by the skill's name or its old path.
  const skill = inspection ? inspection.skill : { name: given, folder: resolve(given) }
  const runs = listRuns(db, skill)
  const latest = runs.find(({ isCandidate }) => !isCandidate) ?? runs[0]
  if (!latest) {
    throw new Refusal(`${given} has no runs in ${dataFolder()}.`, 'Walk through it first, or check SKILLWALK_HOME.')
  }
  const onDisk = inspection ? await contextOf(format, inspection, () => loadRelease(db, inspection, [])) : NO_SKILL
  const id = run ? runNamed(run, runs, skill.name) : latest.id
  const context = { ...onDisk, masksFor: mask ? withAgentVariables(await env) : null }
  if (!out) process.stdout.write(await makeRecord(db, id, format, context))
  else {
    await saveRecord(out, db, id, format, context)
    tell(`Wrote ${out}`)
  }
  const part = inspection && partLabel(readRun(db, id, []), inspection.skill.cases)
  if (part) tell(part)
  db.close()
  return EXIT.passed
}
