import { useEffect, useEffectEvent, useRef, type RefObject } from 'react'
import { eventsOf, phaseOf, type Evidence } from '../../domain/model/evidence'
import { isTyping, releaseFocus } from '../common/use-shortcuts'
import { isShared, useKeyGuard } from './use-key-guard'

/** Keys this close to a question were meant for the review, and must not answer it. */
const QUIET_MS = 500

/** F6 moves the keyboard to the terminal and back. It also goes there for the agent's question, and returns after. */
export function useTerminalFocus(
  pane: RefObject<HTMLElement | null>,
  evidence: Evidence,
  isFollowed: boolean,
  showTerminal: () => void,
): void {
  const phase = isFollowed ? phaseOf(evidence) : 'idle'
  const wasCutShort = Boolean(eventsOf(evidence, 'turn-ended').at(-1)?.failure)
  const lastKeyAt = useRef(0)
  const isBorrowed = useRef(false)
  const noteMove = useEffectEvent(useKeyGuard(phase))

  const focusTerminal = useEffectEvent(() => {
    showTerminal()
    pane.current?.querySelector<HTMLElement>('.xterm textarea')?.focus()
  })
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    lastKeyAt.current = performance.now()
    // Once the tester types on their own account, taking the focus away would turn their words into shortcuts.
    if (phase !== 'waiting' && !event.repeat && !isShared(event)) isBorrowed.current = false
    if (event.key !== 'F6') return
    event.preventDefault()
    isBorrowed.current = false
    if (pane.current?.contains(document.activeElement)) releaseFocus()
    else focusTerminal()
  })

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    window.addEventListener('keydown', listener, true)
    return () => window.removeEventListener('keydown', listener, true)
  }, [])

  useEffect(() => {
    if (phase === 'idle') {
      // After a refusal the agent asks what to do instead, and the tester may be about to say.
      if (isBorrowed.current && !wasCutShort && pane.current?.contains(document.activeElement)) {
        releaseFocus()
        noteMove()
      }
      isBorrowed.current = false
    }
    if (phase !== 'waiting') return
    const timer = setInterval(() => {
      if (performance.now() - lastKeyAt.current < QUIET_MS) return
      clearInterval(timer)
      if (isTyping()) return
      isBorrowed.current = true
      focusTerminal()
      noteMove()
    }, 50)
    return () => clearInterval(timer)
  }, [phase, wasCutShort, pane])
}
