import { app, dialog, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { CHANNELS } from '../domain/desktop'
import { PAGE_URL } from './security'
import type { Supervisor } from './supervisor'

export async function chooseFolder(window: BrowserWindow): Promise<string | null> {
  const options = { title: 'Open a skill folder', defaultPath: app.getPath('home') }
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    properties: ['openDirectory', 'showHiddenFiles'],
  })
  return filePaths[0] ?? null
}

/** The main process's half of `Desktop`. */
export function answerWindow(window: BrowserWindow, supervisor: Supervisor): void {
  const { ipc } = window.webContents
  const isOurs = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean => senderFrame?.url === PAGE_URL

  ipc.on(CHANNELS.connect, (event) => {
    if (isOurs(event)) event.sender.postMessage(CHANNELS.port, null, [supervisor.connect()])
  })
  ipc.handle(CHANNELS.chooseFolder, (event) => (isOurs(event) ? chooseFolder(window) : null))
  ipc.handle(CHANNELS.saveFile, async (event, fileName: unknown, text: unknown) => {
    if (!isOurs(event) || typeof fileName !== 'string' || typeof text !== 'string') return null
    const defaultPath = join(app.getPath('downloads'), basename(fileName))
    const { canceled, filePath } = await dialog.showSaveDialog(window, { title: 'Export the record', defaultPath })
    if (canceled) return null
    await writeFile(filePath, text)
    return filePath
  })
}
