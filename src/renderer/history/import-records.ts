import { LIMITS } from '../../domain/model/limits'
import { phrase } from '../../messages/phrase'
import { problemOf, Refusal, refusal } from '../../messages/problem'
import { say } from '../../messages/say'
import { desktop, engine } from '../connection'
import { act, setStore, showDone } from '../store'

async function sourceOf(file: File | string): Promise<{ name: string; text?: string }> {
  if (typeof file === 'string') return { name: file }
  if (desktop) return { name: desktop.pathOf(file) }
  if (file.size <= LIMITS.sentRecordBytes) return { name: file.name, text: await file.text() }
  throw refusal('history.import.too-large', { limit: Math.round(LIMITS.sentRecordBytes / 1024 ** 2) })
}

/** Files that were chosen in the page, or paths from the desktop's menu. `into` is the skill that the first is to join. */
export async function importRecords(files: readonly (File | string)[], into?: string): Promise<void> {
  const names = new Set<string>()
  const counts = { imported: 0, skipped: 0 }
  const { refreshResults } = await import('../common/use-answer')
  for (const [index, file] of files.entries()) {
    const { imported, skipped, skillName, fits } = await sourceOf(file)
      .then((source) => engine.importRecord(source, index === 0 ? into : null))
      .catch((error: unknown) => {
        if (index === 0) throw error
        // Replace the remedy, which would wrongly say that nothing was imported.
        throw new Refusal({
          message: problemOf(error).message,
          remedy: phrase('history.import.stopped', { count: index }),
        })
      })
    const onChoose = (skillId: string): void => void act(() => importRecords(files.slice(index), skillId))
    if (fits.length > 0) return setStore({ dialog: { skillName, fits, onChoose } })
    counts.imported += imported
    counts.skipped += skipped
    names.add(skillName)
    refreshResults()
  }
  const { imported, skipped } = counts
  showDone(
    imported === 0
      ? say('history.import.nothing-new', { count: files.length })
      : say('history.import.done', { count: imported, names: [...names], skipped }),
  )
}
