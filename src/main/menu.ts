import { app, dialog, Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron'
import { CHANNELS, SCREENS, type MenuCommand } from '../domain/contract/desktop'
import { screenLabel } from '../messages/desktop'
import { chooseFolder } from './bridge'

export function installMenu(window: BrowserWindow, open: (folder: string) => void): void {
  const isMac = process.platform === 'darwin'
  // Elsewhere the page handles editing keys itself, and a menu's Ctrl+C or Ctrl+W would shadow the terminal's.
  const macOnly = (item: MenuItemConstructorOptions): MenuItemConstructorOptions[] => (isMac ? [item] : [])
  const openFolder: MenuItemConstructorOptions = {
    id: 'open',
    label: 'Open Skill Folder…',
    accelerator: 'CommandOrControl+O',
    click: () => void chooseFolder(window).then((folder) => folder && open(folder)),
  }
  const importRecords: MenuItemConstructorOptions = {
    id: 'import',
    label: 'Import Records…',
    click: () =>
      void dialog
        .showOpenDialog(window, {
          filters: [{ name: 'Records', extensions: ['json'] }],
          properties: ['openFile', 'multiSelections'],
        })
        .then(({ filePaths }) => filePaths.length > 0 && window.webContents.send(CHANNELS.import, filePaths)),
  }
  const inPage = (id: MenuCommand, label: string, accelerator?: string): MenuItemConstructorOptions => ({
    ...{ id, label, ...(accelerator && { accelerator }) },
    click: () => window.webContents.send(CHANNELS.menu, id),
  })
  // The page takes this key itself, and leaves it to the terminal there.
  const palette = { ...inPage('palette', 'Commands…', 'CommandOrControl+K'), registerAccelerator: false }
  const screens = SCREENS.map((id, index) => inPage(id, screenLabel(id), `CommandOrControl+${index + 1}`))
  const zoom: MenuItemConstructorOptions[] = [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }]
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() })
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...macOnly({ role: 'appMenu' }),
      {
        label: 'File',
        submenu: [openFolder, importRecords, { type: 'separator' }, { role: isMac ? 'close' : 'quit' }],
      },
      ...macOnly({ role: 'editMenu' }),
      { label: 'View', submenu: [...zoom, { type: 'separator' }, { role: 'togglefullscreen' }] },
      { label: 'Go', submenu: [palette, { type: 'separator' }, ...screens] },
      ...macOnly({ role: 'windowMenu' }),
      { role: 'help', submenu: [inPage('shortcuts', 'Shortcuts'), ...(isMac ? [] : [{ role: 'about' } as const])] },
    ]),
  )
  window.webContents.on('context-menu', (_event, { editFlags, isEditable }) => {
    if (!isEditable && !editFlags.canCopy) return
    Menu.buildFromTemplate([
      { role: 'cut', enabled: editFlags.canCut },
      { role: 'copy', enabled: editFlags.canCopy },
      { role: 'paste', enabled: editFlags.canPaste },
    ]).popup({ window })
  })
}
