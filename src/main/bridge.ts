import { app, clipboard, dialog, shell, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { basename, join } from 'node:path'
import { CHANNELS } from '../domain/contract/desktop'
import { languageOf } from '../domain/model/language'
import { ZIP_ENDINGS } from '../domain/model/pack'
import { chooseForThisLaunch } from '../engine/files/language'
import { isInside, shownFolder } from '../engine/paths'
import { noteResumes } from './first-screen'
import { loadWords } from './language'
import { confirmLoss, heldLeaving } from './leaving'
import { notify } from './notify'
import { PAGE_URL } from './security'
import type { Supervisor } from './supervisor'

export async function chooseFolder(window: BrowserWindow): Promise<string | null> {
  const { say } = await loadWords()
  const options = { title: say('home.open-folder'), defaultPath: app.getPath('home') }
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    properties: ['openDirectory', 'showHiddenFiles'],
  })
  return filePaths[0] ?? null
}

/** Only macOS has one picker for both files and folders. */
export async function chooseZip(window: BrowserWindow): Promise<string | null> {
  const { say } = await loadWords()
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: say('zip.picker'),
    filters: [{ name: say('zip.picker.kind'), extensions: ZIP_ENDINGS }],
    properties: ['openFile'],
  })
  return filePaths[0] ?? null
}

async function chooseFile(window: BrowserWindow, fileName: unknown): Promise<string | null> {
  const defaultPath = join(app.getPath('downloads'), basename(String(fileName)))
  const { canceled, filePath } = await dialog.showSaveDialog(window, { defaultPath })
  return canceled ? null : filePath
}

/** The main process's half of `Desktop`. */
export function answerWindow(window: BrowserWindow, supervisor: Supervisor, onLanguage: () => void): void {
  const { ipc } = window.webContents
  const isOurs = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean => senderFrame?.url === PAGE_URL

  ipc.on(CHANNELS.connect, (event) => {
    if (isOurs(event)) event.sender.postMessage(CHANNELS.port, null, [supervisor.connect()])
  })
  ipc.on(CHANNELS.resumes, (event, resumes: unknown) => {
    if (isOurs(event)) noteResumes(resumes === true)
  })
  ipc.on(CHANNELS.language, (event, choice: unknown) => {
    if (!isOurs(event)) return
    chooseForThisLaunch(languageOf(String(choice)))
    onLanguage()
  })
  ipc.handle(CHANNELS.chooseFolder, (event) => (isOurs(event) ? chooseFolder(window) : null))
  ipc.handle(CHANNELS.chooseZip, (event) => (isOurs(event) ? chooseZip(window) : null))
  ipc.handle(CHANNELS.chooseFile, (event, fileName: unknown) => (isOurs(event) ? chooseFile(window, fileName) : null))
  async function save(fileName: unknown, make: () => Promise<string | Uint8Array>): Promise<string | null> {
    const path = await chooseFile(window, fileName)
    const { replaceFile } = await import('../engine/files/text')
    if (path) replaceFile(path, await make())
    return path
  }
  ipc.handle(CHANNELS.saveFile, (event, fileName: unknown, content: unknown) =>
    isOurs(event) && (typeof content === 'string' || content instanceof Uint8Array)
      ? save(fileName, () => Promise.resolve(content))
      : null,
  )
  ipc.handle(CHANNELS.savePdf, (event, fileName: unknown, html: unknown) =>
    isOurs(event) && typeof html === 'string'
      ? save(fileName, async () => (await import('./pdf')).printPdf(html))
      : null,
  )
  ipc.handle(CHANNELS.copy, (event, text: unknown) => (isOurs(event) ? clipboard.writeText(String(text)) : null))
  ipc.on(CHANNELS.progress, (event, share: unknown) => {
    if (isOurs(event)) window.setProgressBar(typeof share === 'number' ? share : -1)
  })
  ipc.on(CHANNELS.notify, (event, title: unknown, body: unknown) => {
    if (isOurs(event)) notify(window, String(title), String(body))
  })
  ipc.handle(CHANNELS.confirmLoss, (event) => isOurs(event) && confirmLoss(window))
  const leave = heldLeaving(window)
  ipc.on(CHANNELS.leave, (event, goesOn: unknown) => {
    if (isOurs(event)) leave(goesOn === true)
  })
  ipc.on(CHANNELS.showInFolder, (event, folder: unknown, path: unknown) => {
    const file = join(String(folder), String(path))
    if (isOurs(event) && isInside(file, shownFolder())) shell.showItemInFolder(file)
  })
}
