import { refusal } from '../messages/problem'
import { inThread } from '../engine/history/in-thread'
import { dataFolder } from '../engine/paths'
import { readTestable } from '../engine/skills/content'
import { findSkill } from '../engine/skills/discovery'
import { identify } from '../engine/skills/identity'
import { closeDatabase } from '../engine/store/owners'
import { say } from '../messages/say'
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
    throw refusal('cli.import.several-skills', {
      name: skillName,
      folders: fits.flatMap(({ folders }) => folders.slice(0, 1)),
    })
  }
  if (json) await printJson(() => ({ imported, skipped }))
  else if (imported === 0 && skipped > 0) print(say('cli.import.nothing-new', { count: paths.length }))
  else print(say('cli.import.done', { imported, skipped }))
  return EXIT.passed
}
