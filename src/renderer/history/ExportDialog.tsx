import { useState, type ReactNode } from 'react'
import type { RecordFormat } from '../../domain/contract/calls'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { Toggle } from '../common/fields'
import { saveFile } from '../common/save-file'
import { desktop, engine } from '../connection'
import { act, showDone, useStore } from '../store'

const FORMATS: readonly (readonly [RecordFormat | 'pdf', name: string, about: string])[] = [
  ['html', 'HTML', 'To hand over: charts, previews and evidence'],
  ['pdf', 'PDF', 'The same, on pages'],
  ['md', 'Markdown', 'For a pull request'],
  ['csv', 'CSV', 'For a spreadsheet'],
  ['junit', 'JUnit XML', 'For a CI server'],
  ['json', 'JSON', 'Everything, for programs and for import'],
  ['checklist', 'Checklist', 'A copy of manual_cases.md, ticked'],
]

/** Resolves as `saveFile` does. */
async function saveRecord(runId: string, chosen: RecordFormat | 'pdf', isMasked: boolean): Promise<string | null> {
  const format = chosen === 'pdf' ? 'html' : chosen
  const fileName = await engine.nameRecord(runId, format)
  if (!desktop || chosen === 'pdf')
    return saveFile({ fileName, text: await engine.exportRun(runId, format, isMasked) }, chosen === 'pdf')
  // The engine writes it, so that a large record never passes through the window.
  const path = await desktop.chooseFile(fileName)
  if (path) await engine.saveRun(runId, format, isMasked, path)
  return path
}

export function ExportDialog({ runId }: { readonly runId: string }): ReactNode {
  const [isMasked, setMasked] = useState(true)
  const isBusy = useStore((store) => store.busy > 0)
  async function save(format: RecordFormat | 'pdf'): Promise<void> {
    const path = await saveRecord(runId, format, isMasked)
    if (path) closeDialog()
    if (path && desktop) showDone(`Saved ${path}`)
  }
  async function archive(): Promise<void> {
    showDone(`Archived as ${await engine.archiveRun(runId, isMasked)}`)
    closeDialog()
  }
  return (
    <Dialog title="Export the record">
      <div className="card formats">
        {FORMATS.filter(([format]) => desktop || format !== 'pdf').map(([format, name, about]) => (
          <button key={format} className="item row" disabled={isBusy} onClick={() => void act(() => save(format))}>
            <strong>{name}</strong> <span className="muted">{about}</span>
          </button>
        ))}
      </div>
      <Toggle
        label="Mask tokens, keys and the home path."
        about="In every format. What a picture shows is not masked."
        value={isMasked}
        onChange={setMasked}
      />
      <div className="row">
        <Button disabled={isBusy} onClick={() => void act(archive)}>
          Archive in the skill’s reports/
        </Button>
        <Button className="push" onClick={closeDialog}>
          Close
        </Button>
      </div>
    </Dialog>
  )
}
