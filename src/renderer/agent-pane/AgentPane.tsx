import { useRef, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { phaseOf } from '../../domain/model/evidence'
import type { Attempt, Run } from '../../domain/model/run'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act } from '../store'
import { FollowUp } from './FollowUp'
import { Manual } from './Manual'
import { TerminalView } from './TerminalView'
import { useTerminalFocus } from './use-terminal-focus'
import { Views } from './Views'

interface Props {
  readonly run: Run
  readonly attempt: Attempt | undefined
  readonly isLive: boolean
}

function Status({ attempt, isLive }: { readonly attempt: Attempt; readonly isLive: boolean }): ReactNode {
  // A custom agent shows no turns.
  const phase = attempt.agent === 'custom' ? null : phaseOf(attempt.evidence)
  return (
    <div className={`row push status ${(isLive && phase) || ''}`}>
      <span className="ellipsis">
        {!isLive ? say('pane.recording') : phase ? say(`pane.phase.${phase}`) : say('pane.running')}
        {isLive && <span className="when-outside"> · {say('pane.type-here')}</span>}
        <span className="when-inside"> · {say('pane.back')}</span>
      </span>
      <kbd className={isLive ? '' : 'when-inside'}>F6</kbd>
      {isLive && phase !== 'idle' && (
        <Button className="small" onClick={() => void act(() => engine.stopAttempt(attempt.id))}>
          {say('common.stop')}
        </Button>
      )}
    </div>
  )
}

export function AgentPane({ run, attempt, isLive }: Props): ReactNode {
  const [view, setView] = useState('main')
  const pane = useRef<HTMLElement>(null)
  const isManual = run.agent === 'manual'
  // A custom agent shows no turns.
  useTerminalFocus(pane, attempt?.evidence ?? [], isLive && run.agent !== 'custom', () =>
    flushSync(() => setView('main')),
  )
  const content = !attempt ? (
    <p className="placeholder">{say('pane.not-sent')}</p>
  ) : isManual ? (
    <Manual attempt={attempt} />
  ) : (
    <TerminalView id={attempt.id} isLive={isLive} />
  )
  const isSent = run.plan.agents[0]?.custom?.command.some((word) => word.includes('{prompt}'))
  const footer =
    attempt && run.agent === 'custom' ? (
      <footer className="stated">
        <Manual attempt={attempt} isSent={isSent} />
      </footer>
    ) : (
      attempt && !isManual && <FollowUp runId={run.id} attempt={attempt} isLive={isLive} />
    )
  return (
    <Views
      {...{ attempt, view, setView, footer }}
      ref={pane}
      revisionId={run.revision.id}
      main={{ label: isManual ? say('pane.report') : say('pane.terminal'), isText: isManual, content }}
      status={attempt && !isManual && <Status attempt={attempt} isLive={isLive} />}
    />
  )
}
