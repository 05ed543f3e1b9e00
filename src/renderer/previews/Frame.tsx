import { useEffect, useRef, useState, type ReactNode } from 'react'
import { Button } from '../common/Button'
import { releaseFocus } from '../common/use-shortcuts'

/** The page sends a pulse twice a second. Counted in our own ticks, so that a machine asleep is no hang. */
const HUNG_AFTER_TICKS = 6
const TICK_MS = 1000

/** A generated page, running with an origin of its own. It can open nothing, and cannot move the window. */
export function Frame({ address, title }: { readonly address: string; readonly title: string }): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null)
  const [isHung, setHung] = useState(false)
  const [hasKeys, setHasKeys] = useState(false)
  useEffect(() => {
    if (isHung) return
    let [silence, isVisible] = [0, false]
    const isFocused = (): boolean => document.activeElement === frame.current
    const onMessage = ({ source }: MessageEvent): void => {
      if (source !== frame.current?.contentWindow) return
      silence = 0
      // No event tells of the focus going from one page to another.
      setHasKeys(isFocused())
    }
    // A page that takes the focus by itself would get the digits that are meant as scores.
    const onBlur = (): unknown =>
      setTimeout(() => isFocused() && !frame.current?.matches(':hover') && (releaseFocus(), window.focus()))
    // A browser slows the timers of a frame that is out of sight.
    const watcher = new IntersectionObserver(([entry]) => (isVisible = Boolean(entry?.isIntersecting)))
    const timer = setInterval(
      () => isVisible && !document.hidden && ++silence > HUNG_AFTER_TICKS && setHung(true),
      TICK_MS,
    )
    if (frame.current) watcher.observe(frame.current)
    window.addEventListener('message', onMessage)
    window.addEventListener('blur', onBlur)
    return () => {
      clearInterval(timer)
      watcher.disconnect()
      window.removeEventListener('message', onMessage)
      window.removeEventListener('blur', onBlur)
    }
  }, [isHung])
  return isHung ? (
    <div className="unshown stack">
      <p>This page stopped answering, or tried to leave, so it was closed.</p>
      <Button onClick={() => setHung(false)}>Run it again</Button>
    </div>
  ) : (
    <div className="frame">
      <iframe
        ref={frame}
        title={title}
        src={address}
        sandbox="allow-scripts allow-forms"
        referrerPolicy="no-referrer"
      />
      {hasKeys && <span className="chip accent">Keys go to this page. Click outside it to score.</span>}
    </div>
  )
}
