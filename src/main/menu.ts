import {
  app,
  dialog,
  Menu,
  type BrowserWindow,
  type ContextMenuParams,
  type MenuItemConstructorOptions,
} from 'electron'
import { CHANNELS, SCREENS, type MenuCommand } from '../domain/contract/desktop'
import { screenLabel } from '../messages/desktop'
import { say } from '../messages/say'
import { chooseFolder, chooseZip } from './bridge'

const SEPARATOR = { type: 'separator' } as const

/** Electron gives a role its behaviour and keys, but only an English label. */
const ROLES = {
  about: 'menu.about',
  services: 'menu.services',
  hide: 'menu.hide',
  hideOthers: 'menu.hide-others',
  unhide: 'menu.show-all',
  quit: 'menu.quit',
  close: 'menu.close-window',
  editMenu: 'common.edit',
  undo: 'common.undo',
  redo: 'menu.redo',
  cut: 'menu.cut',
  copy: 'common.copy',
  paste: 'menu.paste',
  pasteAndMatchStyle: 'menu.paste-plain',
  delete: 'common.delete',
  selectAll: 'menu.select-all',
  startSpeaking: 'menu.start-speaking',
  stopSpeaking: 'menu.stop-speaking',
  resetZoom: 'menu.actual-size',
  zoomIn: 'menu.zoom-in',
  zoomOut: 'menu.zoom-out',
  togglefullscreen: 'menu.full-screen',
  windowMenu: 'menu.window',
  minimize: 'menu.minimize',
  zoom: 'menu.zoom',
  front: 'menu.front',
  help: 'menu.help',
} as const

type Role = keyof typeof ROLES

const item = (role: Role): MenuItemConstructorOptions => ({
  role,
  label: say(ROLES[role], { platform: process.platform }),
})

/** With a separator between one group and the next. */
const items = (...groups: Role[][]): MenuItemConstructorOptions[] =>
  groups.flatMap((roles) => [SEPARATOR, ...roles.map(item)]).slice(1)

/** Called again whenever the language changes. */
export function installMenu(window: BrowserWindow, open: (folder: string) => void): void {
  const isMac = process.platform === 'darwin'
  // Elsewhere the page handles editing keys itself, and a menu's Ctrl+C or Ctrl+W would shadow the terminal's.
  const macOnly = (menu: MenuItemConstructorOptions): MenuItemConstructorOptions[] => (isMac ? [menu] : [])
  const openFolder: MenuItemConstructorOptions = {
    id: 'open',
    label: say('menu.open'),
    accelerator: 'CommandOrControl+O',
    click: () => void chooseFolder(window).then((folder) => folder && open(folder)),
  }
  const openZip: MenuItemConstructorOptions = {
    id: 'open-zip',
    label: say('zip.menu'),
    click: () => void chooseZip(window).then((zip) => zip && open(zip)),
  }
  const importRecords: MenuItemConstructorOptions = {
    id: 'import',
    label: say('menu.import'),
    click: () =>
      void dialog
        .showOpenDialog(window, {
          filters: [{ name: say('menu.records'), extensions: ['json'] }],
          properties: ['openFile', 'multiSelections'],
        })
        .then(({ filePaths }) => filePaths.length > 0 && window.webContents.send(CHANNELS.import, filePaths)),
  }
  const inPage = (id: MenuCommand, label: string, accelerator?: string): MenuItemConstructorOptions => ({
    ...{ id, label, ...(accelerator && { accelerator }) },
    click: () => window.webContents.send(CHANNELS.menu, id),
  })
  // The page takes this key itself, and leaves it to the terminal there.
  const palette = { ...inPage('palette', say('menu.commands'), 'CommandOrControl+K'), registerAccelerator: false }
  const screens = SCREENS.map((id, index) => inPage(id, screenLabel(id), `CommandOrControl+${index + 1}`))
  const editing = items(
    ['undo', 'redo'],
    ['cut', 'copy', 'paste', 'pasteAndMatchStyle', 'delete', 'selectAll'],
    ['startSpeaking', 'stopSpeaking'],
  )
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() })
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...macOnly({
        role: 'appMenu',
        submenu: items(['about'], ['services'], ['hide', 'hideOthers', 'unhide'], ['quit']),
      }),
      {
        label: say('menu.file'),
        submenu: [openFolder, openZip, importRecords, SEPARATOR, item(isMac ? 'close' : 'quit')],
      },
      ...macOnly({ ...item('editMenu'), submenu: editing }),
      {
        label: say('menu.view'),
        submenu: [
          ...items(['resetZoom', 'zoomIn', 'zoomOut'], ['togglefullscreen']),
          SEPARATOR,
          inPage('language', say('menu.language')),
        ],
      },
      { label: say('menu.go'), submenu: [palette, SEPARATOR, ...screens] },
      ...macOnly({ ...item('windowMenu'), submenu: items(['minimize', 'zoom'], ['front']) }),
      { ...item('help'), submenu: [inPage('shortcuts', say('keys.title')), ...(isMac ? [] : [item('about')])] },
    ]),
  )
  window.webContents.off('context-menu', onContextMenu).on('context-menu', onContextMenu)
}

function onContextMenu(_event: unknown, { editFlags, isEditable }: ContextMenuParams): void {
  if (!isEditable && !editFlags.canCopy) return
  Menu.buildFromTemplate([
    { ...item('cut'), enabled: editFlags.canCut },
    { ...item('copy'), enabled: editFlags.canCopy },
    { ...item('paste'), enabled: editFlags.canPaste },
  ]).popup()
}
