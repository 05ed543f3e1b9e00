import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Activity } from '../../domain/contract'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { TerminalView } from './TerminalView'

export function PreparingPane({
  preparing: { terminalId, asking },
}: {
  readonly preparing: NonNullable<Activity['preparing']>
}): ReactNode {
  return (
    <section className="agent-pane" aria-label="Agent">
      <header className="row">
        <span className="grow">
          {asking
            ? 'The agent is starting. If it asks you something, such as whether to use your API key, answer here.'
            : 'Preparing'}
        </span>
        <Button className="small" onClick={() => void engine.cancelPreparing()}>
          Cancel
        </Button>
      </header>
      {asking && terminalId ? (
        <div className="view">
          <TerminalView id={terminalId} isLive autoFocus />
        </div>
      ) : (
        <p className="placeholder row">
          <LoaderCircle className="spin" /> Checking that the agent lists the skill. This makes no model call.
        </p>
      )}
    </section>
  )
}
