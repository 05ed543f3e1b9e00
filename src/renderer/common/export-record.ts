import type { RecordFormat } from '../../domain/contract'
import { desktop, engine } from '../connection'
import { act, showDone } from '../store'
import { saveFile } from './save-file'

async function exportRecord(runId: string, format: RecordFormat): Promise<void> {
  const path = await saveFile(await engine.exportRun(runId, format))
  if (path && desktop) showDone(`Saved ${path}`)
}

export function exportItems(runId: string): Record<string, () => unknown> {
  return {
    'Markdown, to read': () => act(() => exportRecord(runId, 'md')),
    'JSON, for programs': () => act(() => exportRecord(runId, 'json')),
  }
}
