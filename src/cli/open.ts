import { dirname, join } from 'node:path'
import type { Problem } from '../domain/model/problem'
import { clip, oneLine } from '../domain/model/words'
import { problem } from '../messages/phrase'
import { say, words } from '../messages/say'
import { APP_FOLDER } from '../engine/paths'
import { execute } from '../engine/process/execute'
import { displayProblem, findElectron } from './desktop'
import { openable } from './openable'
import { EXIT, tell, type Exit } from './output'
import { serveApp } from './serve'

/** An Electron that fails sooner than this never showed its window. */
const START_SECONDS = 10

/** Resolves when the app closes, to why it could not start if so. */
async function runDesktop(electron: string, folder: string | undefined): Promise<Problem | null> {
  // Chromium refuses to start its sandbox as root.
  const args = [
    APP_FOLDER,
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(folder ? [`--folder=${folder}`] : []),
  ]
  const env = { SKILLWALK_FROM_SHELL: '1', ELECTRON_RUN_AS_NODE: undefined }
  const { failed, durationMs, signal, stderr, shortMessage } = await execute(electron, args, { env })
  if (!failed || durationMs > START_SECONDS * 1000 || ['SIGTERM', 'SIGINT', 'SIGKILL'].includes(signal ?? ''))
    return null
  if (stderr.includes('SUID sandbox'))
    return problem('cli.open.sandbox', { helper: join(dirname(electron), 'chrome-sandbox') })
  return problem('cli.open.failed', { cause: clip(oneLine(stderr || (shortMessage ?? '')), 400) })
}

export async function open(given: string | undefined): Promise<Exit> {
  const folder = given && (await openable(given))
  const electron = displayProblem() ?? (await findElectron())
  const why = typeof electron === 'string' ? await runDesktop(electron, folder) : electron
  if (!why) return EXIT.passed
  tell(`${words(why.message)}\n${words(why.remedy)}\n${say('cli.open.serving')}`)
  return serveApp(folder, {})
}
