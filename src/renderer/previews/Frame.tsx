import { useEffect, useRef, useState, type ReactNode } from 'react'
import { create } from 'zustand'
import { PROBE } from '../../domain/contract/pages'
import { identityOf, type Wording } from '../../domain/model/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { releaseFocus } from '../common/use-shortcuts'
import { desktop } from '../connection'
import { dialogIn, PageDialogs } from './PageDialogs'

/** The page sends a pulse twice a second. Counted in our own ticks, so that a machine asleep is no hang. */
const HUNG_AFTER_TICKS = 6
const TICK_MS = 1000
const MOST_DIALOGS = 3

/** Whether a page is kept off the network. Always true on the desktop. In a browser it is null until the probe answers. */
const useConfined = create<boolean | null>(() => (desktop ? true : null))

interface Props {
  readonly address: string
  readonly title: string
}

/** A generated page, running with an origin of its own. It can open nothing, and cannot move the window. */
function Running({ address, title, isProbe }: Props & { readonly isProbe: boolean }): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null)
  const [isHung, setHung] = useState(false)
  const [hasKeys, setHasKeys] = useState(false)
  const [dialogs, setDialogs] = useState<readonly Wording[]>([])
  useEffect(() => {
    if (isHung) return
    let [silence, isVisible] = [0, false]
    const isFocused = (): boolean => document.activeElement === frame.current
    const onMessage = ({ source, data }: MessageEvent): void => {
      if (source !== frame.current?.contentWindow) return
      if (isProbe) return useConfined.setState((data as { isConfined: boolean }).isConfined, true)
      const dialog = dialogIn(data)
      // A dialog does not count as a pulse, since an endless loop can open one.
      if (dialog)
        return setDialogs((before) =>
          identityOf(before.at(-1) ?? '') === identityOf(dialog) ? before : [...before, dialog].slice(-MOST_DIALOGS),
        )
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
  }, [isHung, isProbe])
  return isHung ? (
    <div className="unshown stack">
      <p>{say('preview.page.closed')}</p>
      <Button onClick={() => setHung(false)}>{say('preview.page.run-again')}</Button>
    </div>
  ) : (
    <div className="frame">
      <iframe
        ref={frame}
        title={title}
        src={isProbe ? `${address}?${PROBE}` : address}
        sandbox="allow-scripts allow-forms"
        referrerPolicy="no-referrer"
      />
      {dialogs.length > 0 && <PageDialogs texts={dialogs} onHide={() => setDialogs([])} />}
      {hasKeys && <span className="chip accent">{say('preview.page.has-keys')}</span>}
    </div>
  )
}

/** In a browser that cannot confine it, a page runs only when the tester asks. */
export function Frame(props: Props): ReactNode {
  const isConfined = useConfined()
  const [isAsked, setAsked] = useState(false)
  if (isConfined !== false || isAsked)
    return <Running key={String(isConfined)} {...props} isProbe={isConfined === null} />
  return (
    <div className="unshown stack">
      <p>{say('preview.page.not-isolated')}</p>
      <Button onClick={() => setAsked(true)}>{say('preview.page.run-anyway')}</Button>
    </div>
  )
}
