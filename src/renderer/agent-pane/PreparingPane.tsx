import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Activity } from '../../domain/contract'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { TerminalView } from './TerminalView'

export function PreparingPane({
  preparing: { terminalId, asking },
}: {
  readonly preparing: NonNullable<Activity['preparing']>
}): ReactNode {
  return (
    <section className="agent-pane" aria-label={say('common.agent')}>
      <header className="row">
        <span className="grow">{asking ? say('pane.asking') : say('pane.preparing')}</span>
        <Button className="small" onClick={() => void engine.cancelPreparing()}>
          {say('common.cancel')}
        </Button>
      </header>
      {asking && terminalId ? (
        <div className="view">
          <TerminalView id={terminalId} isLive autoFocus />
        </div>
      ) : (
        <p className="placeholder row">
          <LoaderCircle className="spin" /> {say('walk.preparing.about')}
        </p>
      )}
    </section>
  )
}
