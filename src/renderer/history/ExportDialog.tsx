import { useState, type ReactNode } from 'react'
import type { Extent } from '../../domain/contract/calls'
import { RECORD_FORMATS, type RecordFormat } from '../../domain/contract/record-formats'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { Toggle } from '../common/fields'
import { saveFile } from '../common/save-file'
import { desktop, engine } from '../connection'
import { act, showDone, useStore } from '../store'

const FORMATS = RECORD_FORMATS.flatMap((format) => (format === 'html' && desktop ? ([format, 'pdf'] as const) : format))

/** Resolves as `saveFile` does. */
async function saveRecord(extent: Extent, chosen: RecordFormat | 'pdf', isMasked: boolean): Promise<string | null> {
  const format = chosen === 'pdf' ? 'html' : chosen
  const fileName = await engine.nameRecord(extent, format)
  if (!desktop || chosen === 'pdf')
    return saveFile({ fileName, text: await engine.exportRecord(extent, format, isMasked) }, chosen === 'pdf')
  // The engine writes it, so that a large record never passes through the window.
  const path = await desktop.chooseFile(fileName)
  if (path) await engine.saveRecord(extent, format, isMasked, path)
  return path
}

export function ExportDialog({ extent }: { readonly extent: Extent }): ReactNode {
  const [isMasked, setMasked] = useState(true)
  const isBusy = useStore((store) => store.busy > 0)
  async function save(format: RecordFormat | 'pdf'): Promise<void> {
    const path = await saveRecord(extent, format, isMasked)
    if (path) closeDialog()
    if (path && desktop) showDone(say('history.export.saved', { path }))
  }
  async function archive(): Promise<void> {
    showDone(say('history.export.archived', { path: await engine.archiveRecord(extent, isMasked) }))
    closeDialog()
  }
  return (
    <Dialog title={extent === 'release' ? say('history.export.release-title') : say('history.export.title')}>
      <p className="muted">
        {extent === 'release'
          ? say('history.export.release-about')
          : say(extent.caseId ? 'history.export.case-about' : 'history.export.run-about')}
      </p>
      <div className="card formats">
        {FORMATS.map((format) => (
          <button key={format} className="item row" disabled={isBusy} onClick={() => void act(() => save(format))}>
            <strong>{say(`format.${format}`)}</strong> <span className="muted">{say(`format.${format}.about`)}</span>
          </button>
        ))}
      </div>
      <Toggle
        label={say('history.export.mask')}
        about={say('history.export.mask-about')}
        value={isMasked}
        onChange={setMasked}
      />
      <div className="row">
        <Button disabled={isBusy} onClick={() => void act(archive)}>
          {say('history.export.archive')}
        </Button>
        <Button className="push" onClick={closeDialog}>
          {say('common.close')}
        </Button>
      </div>
    </Dialog>
  )
}
