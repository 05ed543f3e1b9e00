import { ChevronLeft } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { isUnderWay } from '../../domain/model/library'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Dialog } from '../common/Dialog'
import { engine } from '../connection'
import { act, useStore } from '../store'

const leave = (): void => void act(() => engine.closeLibrary())

/** Closing a library stops its runs, so it asks first while one is under way. */
export function HomeButton(): ReactNode {
  const isSampling = useStore((store) => isUnderWay(store.engine?.librarySampling ?? null))
  const isRouting = useStore((store) => Boolean(store.engine?.routing?.progress))
  const isRunning = isSampling || isRouting
  const [isAsking, setAsking] = useState(false)
  if (isAsking && !isRunning) setAsking(false)
  const stay = (): void => setAsking(false)
  const run = isSampling && isRouting ? 'both' : isSampling ? 'sampling' : 'routing'
  return (
    <>
      <Button className="quiet muted" onClick={isRunning ? () => setAsking(true) : leave}>
        <ChevronLeft /> {say('library-screen.home')}
      </Button>
      {isAsking && (
        <Dialog title={say('board.leave.title', { run })} onClose={stay}>
          <p className="muted">{say('board.leave.about')}</p>
          <div className="row">
            <Button className="push" onClick={stay}>
              {say('board.leave.stay')}
            </Button>
            <Button className="primary" onClick={() => (stay(), leave())}>
              {say('board.leave.stop')}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  )
}
