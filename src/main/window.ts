import { BrowserWindow, nativeTheme } from 'electron'
import { join } from 'node:path'
import { AT_HOME } from '../domain/contract/desktop'
import { RESOURCES } from '../engine/paths'
import { lastPlacement, rememberPlacement } from './placement'
import { PAGE_URL, pinToPage } from './security'

export function createWindow(startsAtHome: boolean): BrowserWindow {
  const { bounds, isMaximized } = lastPlacement()
  const window = new BrowserWindow({
    title: 'Skillwalk',
    ...(bounds ?? { width: 1440, height: 860, useContentSize: true }),
    minWidth: 1024,
    minHeight: 640,
    // Elsewhere the package carries it.
    ...(process.platform === 'linux' && { icon: join(RESOURCES, 'window-icon.png') }),
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1d21' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'index.cjs'),
      additionalArguments: startsAtHome ? [AT_HOME] : [],
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      // A hidden window still has to take the agent's output.
      backgroundThrottling: false,
    },
  })
  if (isMaximized) window.maximize()
  rememberPlacement(window)
  window.on('focus', () => window.flashFrame(false))
  pinToPage(window.webContents)
  // The page keeps nothing that the engine does not have.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (['crashed', 'oom', 'killed'].includes(reason) && !window.isDestroyed()) window.webContents.reload()
  })
  void window.loadURL(PAGE_URL)
  return window
}
