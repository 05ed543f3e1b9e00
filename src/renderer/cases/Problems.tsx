import { Info, TriangleAlert } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { faultsAmong, type CaseProblem } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'
import { PointAtFields } from './PointAtFields'

const SHOWN = 100

/** What was skipped, or cannot be judged. */
export function Problems({ problems }: { readonly problems: readonly CaseProblem[] }): ReactNode {
  const faults = faultsAmong(problems)
  const notes = problems.filter(({ isNote }) => isNote)
  const [chosen, setChosen] = useState('')
  const isPointing = useStore((store) => store.dialog === 'point-at-fields')
  const pointedAt = isPointing && problems.find(({ file, fields }) => fields && file === chosen)
  if (problems.length === 0) return null
  return (
    <details className={`case-problems ${faults.length > 0 ? 'warn' : 'plain'}`} open={faults.length > 0}>
      <summary>
        {[faults.length > 0 && counted(faults.length, 'problem'), notes.length > 0 && counted(notes.length, 'note')]
          .filter(Boolean)
          .join(' and ')}{' '}
        in the case files
      </summary>
      <ul className="stack" aria-label="Problems">
        {[...faults, ...notes].slice(0, SHOWN).map(({ file, line, message, isNote, fields }, index) => (
          <li key={index} className="row top">
            {isNote ? <Info className="muted" /> : <TriangleAlert className="toned" />}
            <p className="grow">
              <button className="link mono" onClick={() => void act(() => engine.openInEditor(file, line))}>
                {file}:{line}
              </button>{' '}
              <Prose text={message} />
            </p>
            {fields && (
              <Button className="small" onClick={() => (setChosen(file), setStore({ dialog: 'point-at-fields' }))}>
                Choose the fields
              </Button>
            )}
          </li>
        ))}
        {problems.length > SHOWN && (
          <li className="muted">
            <Prose text={`\`skillwalk cases\` lists the other ${problems.length - SHOWN}.`} />
          </li>
        )}
      </ul>
      {pointedAt && <PointAtFields problem={pointedAt} />}
    </details>
  )
}
