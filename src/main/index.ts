import { app, Menu, type BrowserWindow } from 'electron'
import { accessSync, constants, mkdirSync, mkdtempSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { CHANNELS } from '../domain/contract/desktop'
import { languageOf } from '../domain/model/language'
import { chooseForThisLaunch } from '../engine/files/language'
import { dataFolder } from '../engine/paths'
import { answerWindow } from './bridge'
import { mayResume } from './first-screen'
import { loadWords } from './language'
import { bringForward } from './notify'
import { registerScheme, securePages } from './security'
import { Supervisor } from './supervisor'
import { createWindow } from './window'

function argumentsGiven(): { readonly folder: string | undefined; readonly lang: string } {
  // Not strict, since Electron and Chromium have switches of their own.
  const { values, positionals } = parseArgs({
    args: process.argv.slice(1),
    options: { folder: { type: 'string' }, lang: { type: 'string' } },
    strict: false,
  })
  // From a checkout the first argument is the app itself.
  const given = values.folder ?? (app.isPackaged ? positionals[0] : undefined)
  return { folder: given && given !== true ? resolve(given) : undefined, lang: String(values.lang) }
}

/** The single-instance lock goes by this folder, so each data folder has one window. */
function profileFolder(): string {
  const folder = join(dataFolder(), 'desktop')
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    accessSync(folder, constants.W_OK)
    return folder
  } catch {
    // Without a folder for the lock the app would quit silently. With one, the window can say what is wrong.
    return mkdtempSync(join(app.getPath('temp'), 'skillwalk-window-'))
  }
}

function start(first: string | undefined): void {
  let window: BrowserWindow | undefined
  const supervisor = new Supervisor(first, (exitCode) => window?.webContents.send(CHANNELS.engineStopped, exitCode))
  function open(path: string): void {
    const contents = window?.webContents
    if (!contents) supervisor.folder = path
    else if (contents.isLoading()) contents.once('did-finish-load', () => contents.send(CHANNELS.openFolder, path))
    else contents.send(CHANNELS.openFolder, path)
  }

  registerScheme()
  // Windows shows a notification only for an app that it knows by its installer's id.
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? 'app.skillwalk' : process.execPath)
  // Or Electron would first build a menu of its own.
  Menu.setApplicationMenu(null)
  void app.whenReady().then(() => {
    const startsAtHome = !supervisor.folder && !mayResume()
    // With few cores, loading the engine would hold up the first screen. The page starts it as it connects.
    if (!startsAtHome || availableParallelism() > 2) supervisor.start()
    securePages(supervisor)
    const opened = (window = createWindow(startsAtHome).on('closed', () => (window = undefined)))
    const showMenu = (): void =>
      void Promise.all([import('./menu'), loadWords()]).then(
        ([{ installMenu }]) => opened.isDestroyed() || installMenu(opened, open),
      )
    answerWindow(opened, supervisor, showMenu)
    // The menu needs the catalogue, and this process has to serve the page first.
    opened.webContents.once('did-stop-loading', showMenu)
  })
  app.on('second-instance', (_event, _argv, _cwd, data) => {
    if (window) bringForward(window)
    const other = (data as { folder?: string } | null)?.folder
    if (other) open(other)
  })
  // A folder that is dropped on the Dock icon.
  app.on('open-file', (event, path) => (event.preventDefault(), open(path)))
  app.on('window-all-closed', () => app.quit())
  app.on('will-quit', (event) => {
    event.preventDefault()
    void supervisor.stop().finally(() => app.exit())
  })
}

const { folder, lang } = argumentsGiven()
const language = languageOf(lang)
if (language) chooseForThisLaunch(language)
app.setPath('userData', profileFolder())
if (app.requestSingleInstanceLock({ folder })) start(folder)
else app.quit()
