import { useEffect, useEffectEvent, type KeyboardEvent as ReactKeyboardEvent } from 'react'
import { useStore } from '../store'

const TAKES_TEXT = 'textarea, input:not([type=radio]), .xterm'
const OWNS_KEYS = `${TAKES_TEXT}, [role=dialog], [role=alertdialog], [role=menu], [role=tablist], [role=separator]`

export function isTyping(): boolean {
  return document.activeElement?.closest(OWNS_KEYS) != null
}

/** Hands the keyboard back to the shortcuts. */
export function releaseFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
}

/** Enter also confirms a candidate in a Chinese input method, and must not send then. */
export function isSubmit(event: ReactKeyboardEvent): boolean {
  return event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && event.keyCode !== 229
}

/** Single keys, in lower case. None fires while the tester types in the terminal, a text box or a dialog. */
export function useShortcuts(shortcuts: Readonly<Record<string, (() => unknown) | false | undefined>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { outage, dialog } = useStore.getState()
    const key = event.key.toLowerCase()
    const target = event.target instanceof Element ? event.target : document.body
    if (outage || dialog || event.ctrlKey || event.metaKey || event.altKey || target.closest(OWNS_KEYS)) return
    if (key === 'enter' && target.closest('button, summary')) return
    const run = shortcuts[key]
    if (!run) return
    event.preventDefault()
    // A held key must not review one case after another.
    if (!event.repeat || key.startsWith('arrow')) void run()
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    window.addEventListener('keydown', listener)
    return () => window.removeEventListener('keydown', listener)
  }, [])
}
