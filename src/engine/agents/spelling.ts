// An agent may spell a path otherwise than it was given: on Windows in another case, with either slash, or after `\\?\`.
import { existsSync, realpathSync } from 'node:fs'
import { escaped } from '../../domain/judge/expectations/text'

const ON_WINDOWS = /^([A-Za-z]:[\\/]|\\\\|\/\/)/
const VERBATIM = /^[\\/]{2}\?[\\/](UNC[\\/])?/i
const SLASH = '[\\\\/]+'

/** Matches the folder in a text, in each of its spellings. A slash may be doubled, as in JSON. */
export function spellingsOf(folder: string): RegExp {
  if (!ON_WINDOWS.test(folder)) return new RegExp(escaped(folder), 'g')
  const names = folder.replace(VERBATIM, '').split(/[\\/]/).filter(Boolean)
  const start = `(?:${SLASH}\\?${SLASH}(?:UNC${SLASH})?${names[0]?.endsWith(':') ? ')?' : `|${SLASH})`}`
  return new RegExp(start + names.map(escaped).join(SLASH), 'gi')
}

/** The disk alone knows a short name such as `RUNNER~1`, or a link. */
const resolved = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path)

/** The path from the folder, with forward slashes. Null if it is not within. */
export function pathWithin(folder: string, path: string): string | null {
  for (const [outer, inner] of [[folder, path] as const, [resolved(folder), resolved(path)] as const]) {
    const { source, flags } = spellingsOf(outer)
    const rest = new RegExp(`^${source}(?:${SLASH}(.*))?$`, flags).exec(inner)
    if (rest) return ON_WINDOWS.test(outer) ? (rest[1] ?? '').replaceAll('\\', '/') : (rest[1] ?? '')
  }
  return null
}

export const isSamePath = (one: string, other: string): boolean => pathWithin(one, other) === ''

/** The folder of a file, whichever slash it has. */
export const folderOf = (file: string): string => file.replace(/[\\/]+[^\\/]*$/, '')
