import './home.css'
import { useEffect, useState, type ReactNode } from 'react'
import { useStore } from '../store'

/** An ordinary start is over before this, and needs no excuse. */
const SLOW_MS = 1200

/** In place of what only the engine knows. It is silent while it upgrades the database, so there is no share to show. */
export function Waiting(): ReactNode {
  const [isSlow, setSlow] = useState(false)
  const isStarting = useStore((store) => store.engine === null)
  const isAsked = useStore((store) => store.busy > 0)
  const isStopped = useStore((store) => store.outage !== null)
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS)
    return () => clearTimeout(timer)
  }, [])
  if (isStopped) return null
  const isExplained = isSlow && isStarting
  return (
    <div className="starting-up stack" role="status">
      <strong>{isExplained ? 'Opening your history…' : 'Opening…'}</strong>
      <div className="progress" role="progressbar" aria-label="Opening">
        <div className="accent" />
      </div>
      <p className="muted">
        {isExplained && 'This takes longer once after an update, while Skillwalk backs up your runs and upgrades them.'}
        {isExplained && isAsked && ' What you chose opens next.'}
      </p>
    </div>
  )
}

/** The whole window, when a skill may be about to open. */
export function Opening(): ReactNode {
  return (
    <main className="opening">
      <img src="/icon.svg" alt="" width={56} height={56} />
      <Waiting />
    </main>
  )
}
