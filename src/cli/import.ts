import { Refusal } from '../messages/problem'
import { inThread } from '../engine/history/in-thread'
import { dataFolder } from '../engine/paths'
import { readTestable } from '../engine/skills/content'
import { findSkill } from '../engine/skills/discovery'
import { identify } from '../engine/skills/identity'
import { closeDatabase } from '../engine/store/owners'
import { counted } from '../messages/amounts'
import { openStore } from './opening'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'

interface Options extends JsonOption {
  readonly into?: string
}

export async function importFiles(paths: readonly string[], { json, into }: Options): Promise<Exit> {
  const home = into === undefined ? null : await readTestable(await findSkill(into))
  const db = openStore()
  const sources = paths.map((name) => ({ name }))
  const skillId = home && identify(db, home.skill)
  const { imported, skipped, skillName, fits } = await inThread(dataFolder(), 'importRecords', sources, skillId)
  closeDatabase(db)
  if (fits.length > 0) {
    throw new Refusal({
      message: `A record of ${skillName} fits several skills: ${fits.flatMap(({ folders }) => folders.slice(0, 1)).join(', ')}.`,
      remedy: 'Nothing was imported. Say which one it belongs to with `--into <folder>`.',
    })
  }
  if (json) printJson({ imported, skipped })
  else print(`Imported ${counted(imported, 'run')}${skipped > 0 ? `, and skipped ${skipped} with nothing new` : ''}.`)
  return EXIT.passed
}
