import { Notification, shell, type BrowserWindow } from 'electron'

/** Held, or it would be collected with its listener. */
let shown: Notification | undefined

/** Calls the tester back, if they are in another window. A newer call replaces the last. */
export function notify(window: BrowserWindow, title: string, body: string): void {
  if (window.isFocused()) return
  shown?.close()
  shown = new Notification({ title, body }).on('click', () => bringForward(window))
  // macOS shows none for an app that is not signed.
  shown.on('failed', () => shell.beep()).show()
  window.flashFrame(true)
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore()
  window.focus()
}
