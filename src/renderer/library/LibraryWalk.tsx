import './library.css'
import '../agent-pane/agent-pane.css'
import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Activity } from '../../domain/contract'
import { totalOf, type LibraryRun } from '../../domain/model/library'
import { say } from '../../messages/say'
import { PreparingPane } from '../agent-pane/PreparingPane'
import { Button } from '../common/Button'
import { ProgressBar } from '../common/Mark'
import { engine } from '../connection'
import { act, setStore } from '../store'

interface Props {
  readonly run: LibraryRun
  readonly activity: Activity
}

/** The progress over all the skills. Between two of them, it also stands in for their screens. */
export default function LibraryWalk({ run, activity: { preparing } }: Props): ReactNode {
  const { legs, at, done, phase } = run
  const name = legs[at]?.name
  const total = totalOf(run)
  const isMoving = phase === 'moving'
  function skip(): void {
    setStore({ tab: 'walkthrough' })
    void act(() => engine.finishWalkthrough())
  }
  return (
    <>
      <aside className="row library-walk" aria-label={say('board.walk.name')}>
        <strong>{say('board.leg', { at: Math.min(at + 1, legs.length), of: legs.length })}</strong>
        <ProgressBar label={say('board.walk.name')} {...{ done, total }} />
        <span className="muted">{say('board.walk.progress', { done, total })}</span>
        <Button className="small" disabled={isMoving} onClick={skip}>
          {say('board.walk.skip')}
        </Button>
        <Button className="small" onClick={() => void act(() => engine.stopLibraryRun('walk'))}>
          {say('board.walk.stop')}
        </Button>
      </aside>
      {isMoving && (
        <main>
          {preparing?.asking ? (
            <PreparingPane preparing={preparing} />
          ) : (
            <p className="row muted between-skills" role="status">
              <LoaderCircle className="spin" /> {name && say('board.walk.opening', { name })}
            </p>
          )}
        </main>
      )}
    </>
  )
}
