import { useState, type FormEvent, type ReactNode } from 'react'
import type { ListedScriptCase, ScriptDraft } from '../../domain/model/script-case'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { TextField } from '../common/fields'
import { engine } from '../connection'
import { act, showDone } from '../store'
import { Expectations } from './Expectations'
import { InputFields } from './InputFields'

interface Props {
  readonly scriptCase: ListedScriptCase
  readonly scripts: readonly string[]
}

export function CaseDialog({ scriptCase: { place, draft: saved }, scripts }: Props): ReactNode {
  const [draft, setDraft] = useState(saved)
  const [code, setCode] = useState(String(saved.exitCode))
  const change = (part: Partial<ScriptDraft>): void => setDraft((current) => ({ ...current, ...part }))
  const finish = (work: () => Promise<void>, done: string): void =>
    void act(() => work().then(() => (closeDialog(), showDone(done))))

  function save(event: FormEvent): void {
    event.preventDefault()
    const exitCode = code === 'nonzero' ? code : Number(code)
    finish(() => engine.editScriptCase(place, { ...draft, exitCode }), `Saved to ${place.file}`)
  }
  return (
    <Dialog title="Edit script case">
      <form className="stack script-case" onSubmit={save}>
        <TextField label="Name" placeholder="Optional" value={draft.name} onChange={(name) => change({ name })} />
        <InputFields scripts={scripts} input={draft} onChange={change} />
        <TextField
          label="Exit code: a number, or nonzero"
          required
          pattern="\d{1,10}|nonzero"
          value={code}
          onChange={setCode}
        />
        <span className="caption">Expectations</span>
        <Expectations checks={draft.checks} onChange={(checks) => change({ checks })} />
        <div className="row">
          <Button onClick={() => finish(() => engine.deleteScriptCase(place), `Deleted from ${place.file}`)}>
            Delete case
          </Button>
          <Button className="push" onClick={closeDialog}>
            Cancel
          </Button>
          <Button type="submit" className="primary">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
