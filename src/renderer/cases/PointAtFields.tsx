import { useState, type ReactNode } from 'react'
import { POINTED_FIELDS, type CaseProblem, type Pointed } from '../../domain/model/case'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'

const CAPTIONS: Record<keyof Pointed, string> = {
  prompt: 'Prompt',
  should_trigger: 'Whether it should trigger',
  expected_result: 'Expected result',
  checklist: 'Checklist',
}

/** For a file that seems to hold cases under names that say too little. */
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
    showDone('Saved in skillwalk.yaml. Undo takes it back.')
  }

  return (
    <Dialog title="Which field holds what?">
      <p className="muted">
        Your choice for <code>{file}</code> is kept in <code>skillwalk.yaml</code>. The file itself stays as it is.
      </p>
      {POINTED_FIELDS.map((field) => (
        <div key={field} className="stack pointing">
          <label className="stack">
            <span className="caption">{CAPTIONS[field]}</span>
            <select
              className="field"
              value={pointed[field] ?? ''}
              onChange={({ target }) => choose(field, target.value)}
            >
              <option value="">{field === 'prompt' ? 'Choose a field' : 'None'}</option>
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
          It holds no cases
        </Button>
        <Button className="push" onClick={closeDialog}>
          Cancel
        </Button>
        <Button className="primary" disabled={isBusy || !pointed.prompt} onClick={() => void save(pointed)}>
          Read the cases
        </Button>
      </div>
    </Dialog>
  )
}
