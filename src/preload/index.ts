import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { AT_HOME, CHANNELS, type Desktop, type MenuCommand } from '../domain/contract/desktop'

const desktop: Desktop = {
  startsAtHome: process.argv.includes(AT_HOME),
  noteResumes: (resumes) => ipcRenderer.send(CHANNELS.resumes, resumes),
  noteLanguage: (choice) => ipcRenderer.send(CHANNELS.language, choice),
  connect: () => ipcRenderer.send(CHANNELS.connect),
  chooseFolder: () => ipcRenderer.invoke(CHANNELS.chooseFolder) as Promise<string | null>,
  chooseZip: () => ipcRenderer.invoke(CHANNELS.chooseZip) as Promise<string | null>,
  pathOf: (file) => webUtils.getPathForFile(file),
  chooseFile: (fileName) => ipcRenderer.invoke(CHANNELS.chooseFile, fileName) as Promise<string | null>,
  saveFile: (fileName, content) => ipcRenderer.invoke(CHANNELS.saveFile, fileName, content) as Promise<string | null>,
  savePdf: (fileName, html) => ipcRenderer.invoke(CHANNELS.savePdf, fileName, html) as Promise<string | null>,
  onImport: (listener) => void ipcRenderer.on(CHANNELS.import, (_event, paths: string[]) => listener(paths)),
  showInFolder: (folder, path) => ipcRenderer.send(CHANNELS.showInFolder, folder, path),
  copy: (text) => ipcRenderer.invoke(CHANNELS.copy, text) as Promise<void>,
  showProgress: (share) => ipcRenderer.send(CHANNELS.progress, share),
  notify: (title, body) => ipcRenderer.send(CHANNELS.notify, title, body),
  confirmLoss: () => ipcRenderer.invoke(CHANNELS.confirmLoss) as Promise<boolean>,
  leave: (goesOn) => ipcRenderer.send(CHANNELS.leave, goesOn),
  onMenu: (listener) => void ipcRenderer.on(CHANNELS.menu, (_event, command: MenuCommand) => listener(command)),
  onEngineStopped: (listener) => void ipcRenderer.on(CHANNELS.engineStopped, (_event, code: number) => listener(code)),
  onOpenFolder: (listener) => void ipcRenderer.on(CHANNELS.openFolder, (_event, folder: string) => listener(folder)),
}

contextBridge.exposeInMainWorld('desktop', desktop)
// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(CHANNELS.port, ({ ports }) => window.postMessage(CHANNELS.port, window.location.origin, ports))
