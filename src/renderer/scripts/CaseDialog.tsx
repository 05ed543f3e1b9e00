import type { FormEvent, ReactNode } from 'react'
import type { ListedScriptCase, ScriptDraft } from '../../domain/model/script-case'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { TextField } from '../common/fields'
import { useTyped } from '../common/use-typed'
import { engine } from '../connection'
import { act, showDone } from '../store'
import { Expectations } from './Expectations'
import { InputFields } from './InputFields'

interface Props {
  readonly scriptCase: ListedScriptCase
  readonly scripts: readonly string[]
}

/** The exit code is text while it is typed. */
type Form = Omit<ScriptDraft, 'exitCode'> & { readonly code: string }

export function CaseDialog({ scriptCase: { place, draft: saved }, scripts }: Props): ReactNode {
  // An edit outlasts a stray Escape and a reload, for as long as the case is the same.
  const [typed, setTyped] = useTyped(`script-case ${place.file} ${place.index} ${place.stamp}`)
  const form = typed ? (JSON.parse(typed) as Form) : { ...saved, code: String(saved.exitCode) }
  const { code, ...draft } = form
  const change = (part: Partial<Form>): void => setTyped(JSON.stringify({ ...form, ...part }))
  const close = (): void => (closeDialog(), setTyped(''))
  const finish = (work: () => Promise<void>, done: string): void =>
    void act(() => work().then(() => (close(), showDone(done))))

  function save(event: FormEvent): void {
    event.preventDefault()
    const exitCode = code === 'nonzero' ? code : Number(code)
    finish(
      () => engine.editScriptCase(place, { ...draft, exitCode }),
      say('scripts-screen.saved', { file: place.file }),
    )
  }
  return (
    <Dialog title={say('scripts-screen.edit-case')}>
      <form className="stack script-case" onSubmit={save}>
        <TextField
          label={say('common.name')}
          placeholder={say('scripts-screen.optional')}
          value={draft.name}
          onChange={(name) => change({ name })}
        />
        <InputFields scripts={scripts} input={draft} onChange={change} />
        <TextField
          label={say('scripts-screen.exit-code')}
          required
          pattern="\d{1,10}|nonzero"
          value={code}
          onChange={(text) => change({ code: text })}
        />
        <span className="caption">{say('scripts-screen.expectations')}</span>
        <Expectations checks={draft.checks} onChange={(checks) => change({ checks })} />
        <div className="row">
          <Button
            onClick={() =>
              finish(() => engine.deleteScriptCase(place), say('scripts-screen.deleted', { file: place.file }))
            }
          >
            {say('scripts-screen.delete-case')}
          </Button>
          <Button className="push" onClick={close}>
            {say('common.cancel')}
          </Button>
          <Button type="submit" className="primary">
            {say('common.save')}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
