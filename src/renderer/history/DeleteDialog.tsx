import { useState, type ReactNode } from 'react'
import { sum } from '../../domain/model/statistics'
import type { RunListing } from '../../domain/results/listing'
import { sizeLabel } from '../../messages/amounts'
import { lossText } from '../../messages/gate'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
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
    showDone(phrase('history.delete.done', { count: runs.length, size: sizeLabel(freed) }))
  }
  return (
    <Dialog title={say('history.delete.title', { count: runs.length })}>
      <p>{say('history.delete.about', { count: sum(runs.map(({ attempts }) => attempts)) })}</p>
      {!!losses?.length && (
        <>
          <strong>{say('history.delete.losses', { count: losses.length })}</strong>
          <ul className="stack" aria-label={say('history.delete.failures')}>
            {losses.slice(0, SHOWN).map((loss, index) => (
              <li key={index} className="row top">
                <Mark kind="fail" /> <span className="grow">{lossText(loss)}</span>
              </li>
            ))}
            {losses.length > SHOWN && (
              <li className="muted">{say('history.delete.more', { count: losses.length - SHOWN })}</li>
            )}
          </ul>
          <TextField
            label={say('history.delete.reason')}
            placeholder={say('history.delete.reason-hint')}
            value={reason}
            onChange={setReason}
          />
        </>
      )}
      <div className="row">
        <Button className="push" onClick={closeDialog}>
          {say('common.cancel')}
        </Button>
        <Button
          className="toned fail"
          disabled={isBusy || !losses || (losses.length > 0 && !reason.trim())}
          onClick={() => void act(remove)}
        >
          {say('history.delete.confirm')}
        </Button>
      </div>
    </Dialog>
  )
}
