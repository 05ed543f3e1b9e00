import './home.css'
import { useEffect, useState, type ReactNode } from 'react'
import { say } from '../../messages/say'
import { useStore } from '../store'

/** An ordinary start is over before this, and needs no explanation. */
const SLOW_MS = 1200

/** Shown until the engine answers. The engine reports nothing while it upgrades the database, so the bar shows no progress. */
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
      <strong>{isExplained ? say('home.opening-history') : say('home.opening')}</strong>
      <div className="progress" role="progressbar" aria-label={say('home.opening.bar')}>
        <div className="accent" />
      </div>
      <p className="muted">{isExplained && say(isAsked ? 'home.upgrading-then-open' : 'home.upgrading')}</p>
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
