import { BrowserWindow, nativeTheme } from 'electron'
import { join } from 'node:path'
import { PAGE_URL, pinToPage } from './security'

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Skillwalk',
    width: 1440,
    height: 860,
    minWidth: 1024,
    minHeight: 640,
    useContentSize: true,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1d21' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      // A hidden window still has to take the agent's output.
      backgroundThrottling: false,
    },
  })
  pinToPage(window.webContents)
  // The page keeps nothing that the engine does not have.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.webContents.reload()
  })
  void window.loadURL(PAGE_URL)
  return window
}
