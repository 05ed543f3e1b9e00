import './agent-pane.css'
import { Tabs } from 'radix-ui'
import { lazy, Suspense, useCallback, useRef, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { phaseOf } from '../../domain/evidence'
import type { Attempt, Run } from '../../domain/run'
import { Button } from '../common/Button'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act } from '../store'
import { Files } from './Files'
import { FollowUp } from './FollowUp'
import { Manual } from './Manual'
import { TerminalView } from './TerminalView'
import { useTerminalFocus } from './use-terminal-focus'

const Reply = lazy(() => import('./Reply'))
const PHASES = { starting: 'Starting', working: 'Working', waiting: 'Waiting for your answer', idle: 'Turn finished' }

interface Props {
  readonly run: Run
  readonly attempt: Attempt | undefined
  readonly isLive: boolean
}

function Instructions({ revisionId }: { readonly revisionId: string }): ReactNode {
  return <pre>{useAnswer(useCallback(() => engine.readInstructions(revisionId), [revisionId]))}</pre>
}

function Status({ attempt, isLive }: { readonly attempt: Attempt; readonly isLive: boolean }): ReactNode {
  const phase = phaseOf(attempt.evidence)
  return (
    <div className={`row push status ${isLive ? phase : ''}`}>
      <span className="ellipsis">
        {isLive ? PHASES[phase] : 'Recording'}
        {isLive && <span className="when-outside"> · type here</span>}
        <span className="when-inside"> · back to the review</span>
      </span>
      <kbd className={isLive ? '' : 'when-inside'}>F6</kbd>
      {isLive && phase !== 'idle' && (
        <Button className="small" onClick={() => void act(() => engine.stopAttempt(attempt.id))}>
          Stop
        </Button>
      )}
    </div>
  )
}

export function AgentPane({ run, attempt, isLive }: Props): ReactNode {
  const [view, setView] = useState('main')
  const pane = useRef<HTMLElement>(null)
  const isManual = run.agent === 'manual'
  useTerminalFocus(pane, attempt?.evidence ?? [], isLive, () => flushSync(() => setView('main')))
  const views = {
    main: isManual ? 'Your word' : 'Terminal',
    reply: 'Reply',
    ...(!isManual && { files: 'Files' }),
    skill: 'SKILL.md',
  }

  return (
    <Tabs.Root asChild value={view} onValueChange={setView}>
      <section className="agent-pane" aria-label="Agent" ref={pane}>
        <header className="row">
          <Tabs.List className="row views" aria-label="Views">
            {Object.entries(views).map(([value, label]) => (
              <Tabs.Trigger key={value} value={value}>
                {label}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {attempt && !isManual && <Status attempt={attempt} isLive={isLive} />}
        </header>
        <Tabs.Content
          className={isManual ? 'view text' : 'view'}
          value="main"
          forceMount
          hidden={view !== 'main'}
          tabIndex={-1}
        >
          {!attempt ? (
            <p className="placeholder">Press Enter to send this case.</p>
          ) : isManual ? (
            <Manual attempt={attempt} />
          ) : (
            <TerminalView id={attempt.id} isLive={isLive} />
          )}
        </Tabs.Content>
        <Tabs.Content className="view text" value="reply">
          <Suspense>
            <Reply evidence={attempt?.evidence ?? []} />
          </Suspense>
        </Tabs.Content>
        <Tabs.Content className="view text" value="files">
          {attempt && <Files attempt={attempt} />}
        </Tabs.Content>
        <Tabs.Content className="view text" value="skill">
          <Instructions revisionId={(attempt ?? run).revision.id} />
        </Tabs.Content>
        {attempt && !isManual && <FollowUp attempt={attempt} isLive={isLive} />}
      </section>
    </Tabs.Root>
  )
}
