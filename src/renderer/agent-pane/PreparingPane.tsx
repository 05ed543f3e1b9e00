import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Activity } from '../../domain/contract'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { TerminalView } from './TerminalView'

export function PreparingPane({
  preparing: { terminalId, asking, isSettingUp },
}: {
  readonly preparing: NonNullable<Activity['preparing']>
}): ReactNode {
  return (
    <section className="agent-pane" aria-label={say('common.agent')}>
      <header className="row">
        <span className="grow">
          {say(isSettingUp ? 'workspaces.setting-up' : asking ? 'pane.asking' : 'pane.preparing')}
        </span>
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
          <LoaderCircle className="spin" /> {say(isSettingUp ? 'workspaces.setting-up.about' : 'walk.preparing.about')}
        </p>
      )}
    </section>
  )
}
