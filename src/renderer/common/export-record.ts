import type { RecordFormat } from '../../domain/contract'
import { messageOf, Refusal } from '../../domain/problem'
import { desktop, engine } from '../connection'
import { act, showDone } from '../store'

async function exportRecord(runId: string, format: RecordFormat): Promise<void> {
  const { fileName, text } = await engine.exportRun(runId, format)
  if (desktop) {
    const path = await desktop.saveFile(fileName, text).catch((error: unknown) => {
      throw new Refusal(
        `The record was not saved: ${messageOf(error).split('Error: ').at(-1)}.`,
        'Choose another folder.',
      )
    })
    if (path) showDone(`Saved ${path}`)
    return
  }
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: fileName }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export function exportItems(runId: string): Record<string, () => unknown> {
  return {
    'Markdown, to read': () => act(() => exportRecord(runId, 'md')),
    'JSON, for programs': () => act(() => exportRecord(runId, 'json')),
  }
}
