import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { RecordFormat } from '../domain/contract'
import { messageOf, Refusal } from '../domain/problem'
import { dataFolder } from '../engine/paths'
import { exportRun } from '../engine/records'
import { closeAbandonedAttempts } from '../engine/runs/recovery'
import { findSkill } from '../engine/skills/discovery'
import { skillNameAt } from '../engine/skills/source'
import { openDatabase } from '../engine/store/database'
import { listRuns, loadRun } from '../engine/store/runs'
import { EXIT, tell, type Exit } from './output'
import { runNamed } from './run-named'

interface Options {
  readonly run?: string
  readonly format: RecordFormat
  readonly out?: string
}

/** A record still reads after its skill has gone, by the skill's name or its old path. */
async function identify(given: string): Promise<{ name: string; folder: string }> {
  if (!existsSync(given)) return { name: given, folder: resolve(given) }
  const folder = await findSkill(given)
  return { folder, name: skillNameAt(folder) }
}

export async function exportRecord(given: string, { run = '', format, out }: Options): Promise<Exit> {
  const skill = await identify(given)
  const db = openDatabase(dataFolder())
  closeAbandonedAttempts(db)
  const runs = listRuns(db, skill)
  const [latest] = runs
  if (!latest) {
    throw new Refusal(`${given} has no runs in ${dataFolder()}.`, 'Walk through it first, or check SKILLWALK_HOME.')
  }
  const { text } = exportRun(loadRun(db, run ? runNamed(run, runs, skill.name) : latest.id), format)
  db.close()
  if (!out) process.stdout.write(text)
  else {
    await writeFile(out, text).catch((error: unknown) => {
      throw new Refusal(
        `The record could not be written: ${messageOf(error)}.`,
        'Give --out a file in a folder that exists.',
      )
    })
    tell(`Wrote ${out}`)
  }
  return EXIT.passed
}
