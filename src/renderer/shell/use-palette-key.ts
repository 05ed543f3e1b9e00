import { useEffect } from 'react'
import { isMac } from '../common/keys'
import { setStore, useStore } from '../store'

function onKey(event: KeyboardEvent): void {
  const { dialog, outage } = useStore.getState()
  // In the terminal Ctrl+K deletes to the end of the line.
  const isOurs = isMac ? event.metaKey : event.ctrlKey && !document.activeElement?.closest('.xterm')
  if (!isOurs || event.key.toLowerCase() !== 'k' || outage || (dialog && dialog !== 'palette')) return
  event.preventDefault()
  setStore({ dialog: dialog ? null : 'palette' })
}

export function usePaletteKey(): void {
  useEffect(() => {
    window.addEventListener('keydown', onKey, true)
    return () => window.removeEventListener('keydown', onKey, true)
  }, [])
}
