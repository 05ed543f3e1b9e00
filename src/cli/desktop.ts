import type { Problem } from '../domain/model/problem'
import { oneLine } from '../domain/model/words'
import { APP_FOLDER } from '../engine/paths'
import { execute } from '../engine/process/execute'

const DOWNLOAD_MINUTES = 5

export function displayProblem(): Problem | null {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return null
  return { message: 'There is no display for the desktop app.', remedy: '`skillwalk serve` shows it in a browser.' }
}

/** The path of Electron's program. Its package downloads it on first use, and throws when it cannot. */
export async function findElectron(): Promise<string | Problem> {
  const options = { cwd: APP_FOLDER, timeout: DOWNLOAD_MINUTES * 60_000, killDescendants: true }
  const { failed, stdout, stderr } = await execute(process.execPath, ['-p', 'require("electron")'], options)
  if (!failed) return stdout.split('\n').at(-1) ?? ''
  const cause = oneLine(/^\w*Error.*/m.exec(stderr)?.[0] ?? 'no answer')
  return {
    message: `Electron could not be downloaded (${cause}).`,
    remedy: 'Check your connection, or set ELECTRON_MIRROR, and start again.',
  }
}
