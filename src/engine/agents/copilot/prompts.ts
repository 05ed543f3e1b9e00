import { slashCommandOf } from '../prompts'

/** A zero-width space. A `!` runs a command even after white space. */
const GUARD = '\u200b'
const MODE_KEY = /^\s*[!$&?/]/

/** Matches what `asText` adds. */
export const AS_TEXT = new RegExp(`^${GUARD}(?=${MODE_KEY.source.slice(1)})`)

/** For its terminal, where these first characters would keep a message from the model. */
export function asText(text: string, skillName: string): string {
  return MODE_KEY.test(text) && slashCommandOf(text) !== skillName ? GUARD + text : text
}
