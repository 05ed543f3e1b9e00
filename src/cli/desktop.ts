import type { Problem } from '../domain/model/problem'
import { oneLine } from '../domain/model/words'
import { APP_FOLDER } from '../engine/paths'
import { execute } from '../engine/process/execute'
import { phrase, problem } from '../messages/phrase'

const DOWNLOAD_MINUTES = 5

export function displayProblem(): Problem | null {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return null
  return problem('cli.open.no-display')
}

/** The path of Electron's program. Its package downloads it on first use, and throws when it cannot. */
export async function findElectron(): Promise<string | Problem> {
  const options = { cwd: APP_FOLDER, timeout: DOWNLOAD_MINUTES * 60_000, killDescendants: true }
  const { failed, stdout, stderr } = await execute(process.execPath, ['-p', 'require("electron")'], options)
  if (!failed) return stdout.split('\n').at(-1) ?? ''
  const cause = /^\w*Error.*/m.exec(stderr)?.[0]
  return problem('cli.open.no-electron', { cause: cause ? oneLine(cause) : phrase('cli.open.no-answer') })
}
