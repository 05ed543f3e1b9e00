import { useState, type ReactNode } from 'react'
import { sum } from '../../domain/model/statistics'
import type { RunListing } from '../../domain/results/listing'
import { counted, sizeLabel } from '../../messages/amounts'
import { lossText } from '../../messages/gate'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'
import { Mark } from '../common/Mark'
import { TextField } from '../common/fields'
import { refreshResults, useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'

const SHOWN = 6

export function DeleteDialog({ runs }: { readonly runs: readonly RunListing[] }): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  const ids = runs.map(({ id }) => id)
  const losses = useAnswer(['readLosses', ids], () => (ids.length > 0 ? engine.readLosses(ids) : Promise.resolve([])))
  const [reason, setReason] = useState('')
  async function remove(): Promise<void> {
    const freed = await engine.deleteRuns(ids, reason)
    closeDialog()
    refreshResults()
    showDone(`Deleted ${counted(runs.length, 'run')}, and freed ${sizeLabel(freed)}`)
  }
  return (
    <Dialog title={`Delete ${counted(runs.length, 'run')}?`}>
      <p>
        This removes {counted(sum(runs.map(({ attempts }) => attempts)), 'attempt')} with their reviews and files, and
        cannot be undone. The gate then goes by the runs that are left. Sign-offs stay.
      </p>
      {!!losses?.length && (
        <>
          <strong>It also removes {losses.length > 1 ? 'these failures' : 'this failure'} from the gate.</strong>
          <ul className="stack" aria-label="Failures">
            {losses.slice(0, SHOWN).map((loss, index) => (
              <li key={index} className="row top">
                <Mark kind="fail" /> <span className="grow">{lossText(loss)}</span>
              </li>
            ))}
            {losses.length > SHOWN && <li className="muted">And {losses.length - SHOWN} more.</li>}
          </ul>
          <TextField
            label="Reason"
            placeholder="The release record shows the deletion, with this reason"
            value={reason}
            onChange={setReason}
          />
        </>
      )}
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          Cancel
        </Button>
        <Button
          className="toned fail"
          disabled={isBusy || !losses || (losses.length > 0 && !reason.trim())}
          onClick={() => void act(remove)}
        >
          Delete for good
        </Button>
      </div>
    </Dialog>
  )
}
