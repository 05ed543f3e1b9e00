import type { ReactNode } from 'react'
import type { Fit } from '../../domain/contract'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { closeDialog, Dialog } from '../common/Dialog'

interface Props {
  readonly skillName: string
  readonly fits: readonly Fit[]
  readonly onChoose: (skillId: string) => void
}

export default function FitsDialog({ skillName, fits, onChoose }: Props): ReactNode {
  return (
    <Dialog title={say('history.import.which', { name: skillName })}>
      <p className="muted">{say('history.import.which-about')}</p>
      <div className="card">
        {fits.map(({ skillId, folders }) => (
          <button key={skillId} className="item mono" onClick={() => (closeDialog(), onChoose(skillId))}>
            {folders.join(', ') || say('history.import.earlier')}
          </button>
        ))}
      </div>
      <Button className="push" onClick={closeDialog}>
        {say('common.cancel')}
      </Button>
    </Dialog>
  )
}
