import { app, BrowserWindow } from 'electron'
import { join } from 'node:path'
import { CHANNELS } from '../domain/desktop'
import { dataFolder } from '../engine/paths'
import { answerWindow } from './bridge'
import { installMenu } from './menu'
import { registerScheme, securePages } from './security'
import { Supervisor } from './supervisor'
import { createWindow } from './window'

const folder = process.argv.find((argument) => argument.startsWith('--folder='))?.slice('--folder='.length)

function start(): void {
  let window: BrowserWindow | undefined
  const supervisor = new Supervisor(folder, (exitCode) => window?.webContents.send(CHANNELS.engineStopped, exitCode))
  const open = (path: string): void => window?.webContents.send(CHANNELS.openFolder, path)

  registerScheme()
  void app.whenReady().then(() => {
    supervisor.start()
    securePages(supervisor)
    window = createWindow().on('closed', () => (window = undefined))
    answerWindow(window, supervisor)
    installMenu(window, open)
  })
  app.on('second-instance', (_event, _argv, _cwd, data) => {
    if (window?.isMinimized()) window.restore()
    window?.focus()
    const other = (data as { folder?: string } | null)?.folder
    if (other) open(other)
  })
  app.on('window-all-closed', () => app.quit())
  app.on('will-quit', (event) => {
    event.preventDefault()
    void supervisor.stop().finally(() => app.exit())
  })
}

// The single-instance lock goes by this folder, so each data folder has one window.
app.setPath('userData', join(dataFolder(), 'desktop'))
if (app.requestSingleInstanceLock({ folder })) start()
else app.quit()
