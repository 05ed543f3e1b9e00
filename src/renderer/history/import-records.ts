import { LIMITS } from '../../domain/model/limits'
import { Refusal } from '../../domain/model/problem'
import { counted, megabytes } from '../../messages/amounts'
import { problemOf } from '../../messages/problem'
import { desktop, engine } from '../connection'
import { setStore, showDone } from '../store'

async function sourceOf(file: File | string): Promise<{ name: string; text?: string }> {
  if (typeof file === 'string') return { name: file }
  if (desktop) return { name: desktop.pathOf(file) }
  if (file.size <= LIMITS.sentRecordBytes) return { name: file.name, text: await file.text() }
  throw new Refusal(
    `A browser can send a record of up to ${megabytes(LIMITS.sentRecordBytes)}.`,
    'Use `skillwalk import`.',
  )
}

/** Files that were chosen in the page, or paths from the desktop's menu. */
export async function importRecords(files: readonly (File | string)[]): Promise<void> {
  const names = new Set<string>()
  let imported = 0
  for (const [index, file] of files.entries()) {
    const result = await sourceOf(file)
      .then((source) => engine.importRecord(source))
      .catch((error: unknown) => {
        if (index === 0) throw error
        // Its own remedy says that nothing was imported.
        throw new Refusal(problemOf(error).message, `The import stopped there, after ${counted(index, 'record')}.`)
      })
    imported += result.imported
    names.add(result.skillName)
    setStore(({ historyEdits }) => ({ historyEdits: historyEdits + 1 }))
  }
  const skipped = files.length - imported
  showDone(
    `Imported ${counted(imported, 'run')} of ${[...names].join(', ')}${skipped > 0 ? `. ${skipped} had nothing new` : ''}.`,
  )
}
