import { refusal } from '../messages/problem'
import { readingOnce } from '../engine/files/read-once'
import { inThread } from '../engine/history/in-thread'
import { dataFolder, pathFrom } from '../engine/paths'
import type { Into } from '../engine/records/homes'
import { readTestable } from '../engine/skills/content'
import { skillsAt } from '../engine/skills/discovery'
import { identify } from '../engine/skills/identity'
import type { Db } from '../engine/store/database'
import { closeDatabase } from '../engine/store/owners'
import { say } from '../messages/say'
import { openStore } from './opening'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'

interface Options extends JsonOption {
  readonly into?: string
}

async function skillsIn(db: Db, { root, skills }: { root: string; skills: readonly string[] }): Promise<Into> {
  const ids: [string, string][] = []
  await readingOnce(async () => {
    for (const folder of skills) ids.push([pathFrom(root, folder), identify(db, (await readTestable(folder)).skill)])
  })
  const [first, another] = ids
  return first && !another ? first[1] : Object.fromEntries(ids)
}

export async function importFiles(paths: readonly string[], { json, into }: Options): Promise<Exit> {
  const home = into === undefined ? null : await skillsAt(into)
  const db = openStore()
  const sources = paths.map((name) => ({ name }))
  const ids = home && (await skillsIn(db, home))
  const { imported, skipped, skillName, fits, skills } = await inThread(dataFolder(), 'importRecords', sources, ids)
  closeDatabase(db)
  if (fits.length > 0) {
    throw refusal('cli.import.several-skills', {
      name: skillName,
      folders: fits.flatMap(({ folders }) => folders.slice(0, 1)),
    })
  }
  if (json) await printJson(() => ({ imported, skipped, skills }))
  else if (imported === 0 && skipped > 0) print(say('cli.import.nothing-new', { count: paths.length }))
  else print(say('cli.import.done', { imported, skipped }))
  return EXIT.passed
}
