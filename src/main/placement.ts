import { app, screen, type BrowserWindow, type Rectangle } from 'electron'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

interface Placement {
  readonly bounds?: Rectangle
  readonly isMaximized?: boolean
}

const file = (): string => join(app.getPath('userData'), 'window.json')

/** Nothing for a window that would be out of reach, as after a display is unplugged. */
export function lastPlacement(): Placement {
  try {
    const { bounds, isMaximized } = JSON.parse(readFileSync(file(), 'utf8')) as Required<Placement>
    const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea
    const middle = bounds.x + bounds.width / 2
    return middle >= x && middle <= x + width && bounds.y >= y && bounds.y < y + height ? { bounds, isMaximized } : {}
  } catch {
    return {}
  }
}

export function rememberPlacement(window: BrowserWindow): void {
  window.on('close', () => {
    window.webContents.session.flushStorageData()
    try {
      writeFileSync(file(), JSON.stringify({ bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }))
    } catch {
      // A full disk must not keep the window from closing.
    }
  })
}
