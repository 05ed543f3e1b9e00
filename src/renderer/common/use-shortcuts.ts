import { useEffect, useEffectEvent, type KeyboardEvent as ReactKeyboardEvent } from 'react'
import { useStore } from '../store'
import { keyOf, TAKES_TEXT } from './input-method'

const OWNS_KEYS = `${TAKES_TEXT}, [role=dialog], [role=alertdialog], [role=menu], [role=tablist], [role=separator]`
// Not translated: the names of keys.
const ENDS_TYPING = ['Enter', 'Escape', 'F6', 'Tab']

/** A pause this long shows that the tester has noticed that their text box is gone. */
const STRANDED_MS = 1500

let typing: { readonly box: Element; at: number } | null = null
/** The box that the tester was typing in has been replaced, and their next letters are still meant for it. */
let isStranded = false

window.addEventListener(
  'keydown',
  ({ target, key, timeStamp }) => {
    const box = target instanceof Element && target.closest(TAKES_TEXT)
    isStranded = !box && typing !== null && !typing.box.isConnected && timeStamp - typing.at < STRANDED_MS
    if (isStranded && typing) typing.at = timeStamp
    else typing = box && !ENDS_TYPING.includes(key) ? { box, at: timeStamp } : null
  },
  true,
)
// The keys of a composition never reach the listener above.
window.addEventListener(
  'compositionupdate',
  ({ target, timeStamp }) => (typing = target instanceof Element ? { box: target, at: timeStamp } : null),
  true,
)
window.addEventListener('pointerdown', () => (typing = null), true)

export function isTyping(): boolean {
  return document.activeElement?.closest(OWNS_KEYS) != null
}

/** Hands the keyboard back to the shortcuts. */
export function releaseFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
}

/** Shift+Enter makes a new line. */
export function isSubmit(event: ReactKeyboardEvent): boolean {
  return event.key === 'Enter' && !event.shiftKey
}

type Shortcuts = Readonly<Record<string, (() => unknown) | false | undefined>>

const mounted = new Set<Shortcuts>()

/** What this key would do on the screen as it is now. */
export function actionOf(key: string): (() => unknown) | undefined {
  return [...mounted].map((shortcuts) => shortcuts[key] || undefined).find(Boolean)
}

/** Single keys, in lower case. None fires while the tester types in the terminal, a text box or a dialog. */
export function useShortcuts(shortcuts: Shortcuts): void {
  useEffect(() => {
    mounted.add(shortcuts)
    return () => void mounted.delete(shortcuts)
  }, [shortcuts])
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { outage, dialog } = useStore.getState()
    const key = keyOf(event)
    const target = event.target instanceof Element ? event.target : document.body
    if (isStranded || outage || dialog || event.ctrlKey || event.metaKey || event.altKey || target.closest(OWNS_KEYS))
      return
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
