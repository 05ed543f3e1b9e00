import { importRecords } from '../engine/records/import'
import { counted } from '../messages/amounts'
import { openStore } from './opening'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'

export function importFiles(paths: readonly string[], { json }: JsonOption): Exit {
  const db = openStore()
  const { imported, skipped } = importRecords(
    db,
    paths.map((name) => ({ name })),
  )
  db.close()
  if (json) printJson({ imported, skipped })
  else print(`Imported ${counted(imported, 'run')}${skipped > 0 ? `, and skipped ${skipped} with nothing new` : ''}.`)
  return EXIT.passed
}
