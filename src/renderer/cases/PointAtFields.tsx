import { useState, type ReactNode } from 'react'
import { POINTED_FIELDS, type CaseProblem, type Pointed } from '../../domain/model/case'
import { phrase } from '../../messages/phrase'
import { say, type Code } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { Said } from '../common/Said'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'

const CAPTIONS: Record<keyof Pointed, Code> = {
  prompt: 'common.prompt',
  should_trigger: 'cases-screen.fields.trigger',
  expected_result: 'cases-screen.form.expected',
  checklist: 'cases-screen.fields.checklist',
}

/** For a file that seems to contain cases, but whose field names Skillwalk does not recognise. */
export function PointAtFields({ problem: { file, fields = [] } }: { readonly problem: CaseProblem }): ReactNode {
  const [pointed, setPointed] = useState<Pointed>({})
  const isBusy = useStore((store) => store.busy > 0)
  const choose = (field: keyof Pointed, name: string): void => {
    const others = Object.entries(pointed).filter(([key, value]) => key !== field && value !== name)
    setPointed(Object.fromEntries(name ? [...others, [field, name]] : others))
  }

  async function save(choice: Pointed | false): Promise<void> {
    if (!(await act(() => engine.pointAtFields(file, choice)))) return
    closeDialog()
    showDone(phrase('cases-screen.fields.saved'))
  }

  return (
    <Dialog title={say('cases-screen.fields.title')}>
      <p className="muted">
        <Said code="cases-screen.fields.about" values={{ file: <code>{file}</code> }} />
      </p>
      {POINTED_FIELDS.map((field) => (
        <div key={field} className="stack pointing">
          <label className="stack">
            <span className="caption">{say(CAPTIONS[field])}</span>
            <select
              className="field"
              value={pointed[field] ?? ''}
              onChange={({ target }) => choose(field, target.value)}
            >
              <option value="">{field === 'prompt' ? say('cases-screen.fields.choose') : say('common.none')}</option>
              {fields.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <p className="muted">{fields.find(({ name }) => name === pointed[field])?.sample}</p>
        </div>
      ))}
      <div className="row">
        <Button className="quiet" disabled={isBusy} onClick={() => void save(false)}>
          {say('cases-screen.fields.no-cases')}
        </Button>
        <Button className="push" onClick={closeDialog}>
          {say('common.cancel')}
        </Button>
        <Button className="primary" disabled={isBusy || !pointed.prompt} onClick={() => void save(pointed)}>
          {say('cases-screen.fields.read')}
        </Button>
      </div>
    </Dialog>
  )
}
