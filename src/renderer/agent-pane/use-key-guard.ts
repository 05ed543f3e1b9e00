import { useEffect, useEffectEvent, useRef } from 'react'
import type { Phase } from '../../domain/model/evidence'
import { phrase } from '../../messages/phrase'
import { keyOf } from '../common/input-method'
import { isTyping } from '../common/use-shortcuts'
import { showDone } from '../store'

/** Nobody can see the focus move and press a key for its new place as fast as this. */
const REACTION_MS = 400

const isBare = (event: KeyboardEvent): boolean => !event.ctrlKey && !event.metaKey && !event.altKey

/** Digits and Y review a case, and also answer an agent's questions. */
export const isShared = (event: KeyboardEvent): boolean => /^[\dy]$/.test(keyOf(event)) && isBare(event)

/**
 * A key that could be meant for either the review or the agent reaches neither.
 * Call the returned function when the focus moves by itself.
 */
export function useKeyGuard(phase: Phase): () => void {
  const movedAt = useRef(-Infinity)
  /** The key that is down began in the terminal, as text and not as an answer. */
  const isText = useRef(false)

  const isDoubtful = useEffectEvent((event: KeyboardEvent): boolean => {
    const isInTerminal = event.target instanceof Element && event.target.closest('.xterm') !== null
    if (!event.repeat) isText.current = isInTerminal && phase === 'idle'
    if (!isInTerminal && isTyping()) return false
    // A held key would answer the next question too, or the one that took the focus.
    if (event.repeat && (event.key.length === 1 || event.key === 'Enter')) return isInTerminal && !isText.current
    if (!isShared(event) && !(isInTerminal && event.key.length === 1 && isBare(event))) return false
    const isSoon = event.timeStamp - movedAt.current < REACTION_MS
    // An agent draws its question before it tells of it, so no moment of a turn is safe for a score.
    const isInTurn = !isInTerminal && phase !== 'idle'
    if (isSoon || isInTurn) showDone(phrase(isSoon ? 'key-guard.focus-moved' : 'key-guard.in-turn'))
    return isSoon || isInTurn
  })

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (!isDoubtful(event)) return
      event.preventDefault()
      event.stopPropagation()
    }
    window.addEventListener('keydown', listener, true)
    return () => window.removeEventListener('keydown', listener, true)
  }, [])
  return () => void (movedAt.current = performance.now())
}
