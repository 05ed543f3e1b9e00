import { dialog, type BrowserWindow } from 'electron'
import { loadWords } from './language'

/** Whether the tester wants to go on, though a review would be lost. */
export async function confirmLoss(window: BrowserWindow): Promise<boolean> {
  const { say } = await loadWords()
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: say('leaving.unsaved'),
    detail: say('leaving.unsaved.remedy'),
    buttons: [say('leaving.stay'), say('leaving.discard')],
    defaultId: 0,
    cancelId: 0,
  })
  return response === 1
}

/** A page with unsaved work holds up a close, a quit or a reload. Returns the function that ends that wait. */
export function heldLeaving(window: BrowserWindow): (goesOn: boolean) => void {
  let isClosing = false
  window.on('close', () => (isClosing = true))
  return (goesOn) => {
    if (!goesOn) isClosing = false
    // The app quits with its window.
    else if (isClosing) window.close()
    else window.webContents.reload()
  }
}
