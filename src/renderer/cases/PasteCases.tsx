import { useDeferredValue, useState, type ReactNode } from 'react'
import { EXPECTS, type Case, type Expect } from '../../domain/model/case'
import { countByExpect } from '../../domain/model/case-advice'
import { counted } from '../../messages/amounts'
import { groupLabel } from '../../messages/case'
import { Button } from '../common/Button'
import { Prose } from '../common/Callout'
import { closeDialog, Dialog } from '../common/Dialog'
import { ExpectChoice } from '../common/ExpectChoice'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'
import { setCases, useCases } from './state'

const SHOWN_PROBLEMS = 5

export function PasteCases({ existing }: { readonly existing: readonly Case[] }): ReactNode {
  const text = useCases((state) => state.pasted)
  const isBusy = useStore((store) => store.busy > 0)
  const [expect, setExpect] = useState<Expect>('trigger')
  const settled = useDeferredValue(text)
  const read = useAnswer(['readPasted', settled, expect], async () => ({
    text: settled,
    expect,
    ...(await engine.readPasted(settled, expect)),
  }))
  const known = new Set(existing.map(({ prompt }) => prompt))
  const cases = read?.cases.filter(({ prompt }) => !known.has(prompt) && known.add(prompt)) ?? []
  const repeats = (read?.cases.length ?? 0) - cases.length
  const counts = countByExpect(cases)
  const found = [
    ...EXPECTS.flatMap((each) => (counts[each] > 0 ? [`${counts[each]} ${groupLabel(each).toLowerCase()}`] : [])),
    ...(repeats > 0 ? [`${counted(repeats, 'repeat')} left out`] : []),
  ]

  async function save(): Promise<void> {
    if (!(await act(() => engine.addCases(cases)))) return
    setCases({ pasted: '' })
    closeDialog()
    showDone(`Saved ${counted(cases.length, 'case')} to the skill`)
  }

  return (
    <Dialog title="Paste a list">
      <textarea
        className="field"
        rows={10}
        aria-label="List"
        placeholder="A prompt a line, a checklist with its headings, or rows from a spreadsheet with their header"
        value={text}
        onChange={({ target }) => setCases({ pasted: target.value })}
      />
      <div className="stack labelled">
        <span className="caption">Where the list does not say</span>
        <ExpectChoice value={expect} onChange={setExpect} />
      </div>
      {read?.problems.slice(0, SHOWN_PROBLEMS).map(({ line, message }, index) => (
        <p key={index} className="toned warn">
          Line {line}: <Prose text={message} />
        </p>
      ))}
      <div className="row">
        <p className="muted grow" role="status">
          {found.join(', ')}
        </p>
        <Button onClick={closeDialog}>Cancel</Button>
        <Button
          className="primary"
          disabled={isBusy || cases.length === 0 || read?.text !== text || read.expect !== expect}
          onClick={() => void save()}
        >
          Add {cases.length > 0 ? counted(cases.length, 'case') : 'cases'}
        </Button>
      </div>
    </Dialog>
  )
}
