// Headless, Kimi Code takes a prompt only on its command line, which has a limit.
import { isWindows } from '../../process/windows'
import type { Environment } from '../../process/environment'
import type { Place } from '../agent'
import { writePrivately } from '../channels'
import { variable } from './guard'
import { ownFolder, type Hook } from './home'

/** Windows allows 32,767 characters for the whole line, and Linux 128 KB for one argument. */
const MOST = { onWindows: 28_000, bytes: 120_000 }

// Not translated: a prompt for the model.
export const POINTER = 'My request is in the message before this one. Answer it.'

export function fitsCommandLine(text: string): boolean {
  // There each quote is escaped, and a backslash may be.
  return isWindows() ? text.replace(/["\\]/g, '$&$&').length <= MOST.onWindows : Buffer.byteLength(text) <= MOST.bytes
}

/** A hook that adds the text to the conversation, before the prompt `POINTER`. */
export function carrierOf(text: string, place: Place): { hook: Hook; env: Environment } {
  // In ASCII, which no code page changes.
  const json = JSON.stringify({ message: text }).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  return {
    hook: {
      event: 'UserPromptSubmit',
      command: `${isWindows() ? 'type' : 'cat'} ${variable('SKILLWALK_PROMPT')} || exit 2`,
    },
    env: { SKILLWALK_PROMPT: writePrivately(ownFolder(place), 'prompt.json', json) },
  }
}
