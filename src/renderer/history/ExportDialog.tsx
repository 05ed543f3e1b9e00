import { useState, type ReactNode } from 'react'
import type { Extent } from '../../domain/contract/calls'
import { ENGLISH_FORMATS, RECORD_FORMATS, type RecordFormat } from '../../domain/contract/record-formats'
import { LANGUAGES } from '../../domain/model/language'
import { spoken } from '../../messages/language'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { Toggle } from '../common/fields'
import { saveFile } from '../common/save-file'
import { desktop, engine } from '../connection'
import { act, showDone, useStore } from '../store'

type Format = RecordFormat | 'pdf'
/** Null for the app's language. */
type RecordLanguage = (typeof LANGUAGES)[number] | null

const FOR_PEOPLE = RECORD_FORMATS.filter((format) => !ENGLISH_FORMATS.includes(format)).flatMap((format): Format[] =>
  format === 'html' && desktop ? [format, 'pdf'] : [format],
)

/** Resolves as `saveFile` does. */
async function saveRecord(
  extent: Extent,
  chosen: Format,
  isMasked: boolean,
  language: RecordLanguage,
): Promise<string | null> {
  const format = chosen === 'pdf' ? 'html' : chosen
  const fileName = await engine.nameRecord(extent, format)
  if (!desktop || chosen === 'pdf')
    return saveFile({ fileName, text: await engine.exportRecord(extent, format, isMasked, language) }, chosen === 'pdf')
  // The engine writes it, so that a large record never passes through the window.
  const path = await desktop.chooseFile(fileName)
  if (path) await engine.saveRecord(extent, format, isMasked, path, language)
  return path
}

export function ExportDialog({ extent }: { readonly extent: Extent }): ReactNode {
  const [isMasked, setMasked] = useState(true)
  const [picked, pick] = useState<RecordLanguage>(null)
  const language = picked ?? LANGUAGES.find((each) => each === spoken.language) ?? null
  const isBusy = useStore((store) => store.busy > 0)
  async function save(format: Format): Promise<void> {
    const path = await saveRecord(extent, format, isMasked, language)
    if (path) closeDialog()
    if (path && desktop) showDone(phrase('history.export.saved', { path }))
  }
  async function archive(): Promise<void> {
    showDone(phrase('history.export.archived', { path: await engine.archiveRecord(extent, isMasked, language) }))
    closeDialog()
  }
  const buttons = (formats: readonly Format[]): ReactNode => (
    <div className="card formats">
      {formats.map((format) => (
        <button key={format} className="item row" disabled={isBusy} onClick={() => void act(() => save(format))}>
          <strong>{say(`format.${format}`)}</strong> <span className="muted">{say(`format.${format}.about`)}</span>
        </button>
      ))}
    </div>
  )
  return (
    <Dialog title={extent === 'release' ? say('history.export.release-title') : say('history.export.title')}>
      <p className="muted">
        {extent === 'release'
          ? say('history.export.release-about')
          : say(extent.caseId ? 'history.export.case-about' : 'history.export.run-about')}
      </p>
      <section className="stack">
        <label className="row record-language">
          <span className="caption grow">{say('history.export.language')}</span>
          <select
            className="field"
            value={language ?? 'en'}
            onChange={({ target }) => pick(LANGUAGES[target.selectedIndex] ?? null)}
          >
            {LANGUAGES.map((each) => (
              <option key={each} value={each} lang={each}>
                {say(`app-language.${each}`)}
              </option>
            ))}
          </select>
        </label>
        {buttons(FOR_PEOPLE)}
      </section>
      <section className="stack">
        <span className="caption">{say('history.export.for-programs')}</span>
        {buttons(ENGLISH_FORMATS)}
      </section>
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
