import type { ReactNode } from 'react'
import type { Fit } from '../../domain/contract'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'

interface Props {
  readonly skillName: string
  readonly fits: readonly Fit[]
  readonly onChoose: (skillId: string) => void
}

export default function FitsDialog({ skillName, fits, onChoose }: Props): ReactNode {
  return (
    <Dialog title={`Which “${skillName}” does this record belong to?`}>
      <p className="muted">
        It fits several skills on this machine. Its results will count for the one that you choose.
      </p>
      <div className="card">
        {fits.map(({ skillId, folders }) => (
          <button key={skillId} className="item mono" onClick={() => (closeDialog(), onChoose(skillId))}>
            {folders.join(', ') || 'The one that was imported before'}
          </button>
        ))}
      </div>
      <Button className="push" onClick={closeDialog}>
        Cancel
      </Button>
    </Dialog>
  )
}
