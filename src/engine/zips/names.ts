import { LIMITS } from '../../domain/model/limits'
import { clip } from '../../domain/model/words'
import { refusal } from '../../messages/problem'
import { isWindows } from '../process/windows'
import { tooManyEntries, type Listed } from './directory'

const NOT_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i
const LONGEST_PATH = 1000
const [KIND, LINK] = [0o170000, 0o120000]

function partsOf(name: string, mode: number, zip: string): string[] {
  const names = { zip, file: clip(name, 200) }
  if (name.includes('\ufffd')) throw refusal('zip.not-utf8', names)
  const parts = name.split(/[/\\]/).filter((part) => part !== '' && part !== '.')
  if (/^[/\\]/.test(name) || /^[a-z]:/i.test(parts[0] ?? '') || parts.some((part) => /^\.\. *$/.test(part)))
    throw refusal('zip.escapes', names)
  if (name.includes('\\')) throw refusal('zip.backslash', names)
  if ((mode & KIND) === LINK) throw refusal('zip.link', names)
  const isUnusable = (part: string): boolean => /\p{Cc}/u.test(part) || (isWindows() && NOT_ON_WINDOWS.test(part))
  if (name.length > LONGEST_PATH || parts.some(isUnusable)) throw refusal('zip.bad-name', names)
  return parts
}

/** Each file's entry, by a path that stays in its folder and is no other's on any disk. */
export function safePaths(entries: readonly Listed[], zip: string): Map<string, Listed> {
  const files = new Map<string, Listed>()
  const taken = new Map<string, { readonly path: string; readonly isFile: boolean }>()
  for (const entry of entries) {
    const { name, mode } = entry
    const parts = partsOf(name, mode, zip)
    // Finder's notes, and a repository that could pass the copy off as one of the user's checkouts.
    if (parts.some((part) => /^(__MACOSX|\.git)$/i.test(part)) || parts.at(-1)?.startsWith('._')) continue
    for (let depth = 1; depth <= parts.length; depth++) {
      const path = parts.slice(0, depth).join('/')
      const isFile = depth === parts.length && !name.endsWith('/')
      const key = path.normalize('NFC').toLowerCase()
      const other = taken.get(key)
      if (other && (isFile || other.isFile || other.path !== path))
        throw refusal('zip.clash', { zip, first: clip(other.path, 200), second: clip(path, 200) })
      if (taken.set(key, { path, isFile }).size > LIMITS.zipEntries) throw tooManyEntries(zip)
      if (isFile) files.set(path, entry)
    }
  }
  return files
}
