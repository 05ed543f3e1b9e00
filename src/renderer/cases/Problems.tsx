import { Info, TriangleAlert } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { faultsAmong, type CaseProblem } from '../../domain/model/case'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose, Said } from '../common/Said'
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
        {say(
          notes.length === 0
            ? 'cases-screen.problems.faults'
            : faults.length === 0
              ? 'cases-screen.problems.notes'
              : 'cases-screen.problems.both',
          { faults: faults.length, notes: notes.length },
        )}
      </summary>
      <ul className="stack" aria-label={say('cases-screen.problems')}>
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
                {say('cases-screen.fields.open')}
              </Button>
            )}
          </li>
        ))}
        {problems.length > SHOWN && (
          <li className="muted">
            <Said code="cases-screen.problems.more" values={{ count: problems.length - SHOWN }} />
          </li>
        )}
      </ul>
      {pointedAt && <PointAtFields problem={pointedAt} />}
    </details>
  )
}
