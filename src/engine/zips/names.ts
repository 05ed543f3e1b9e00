import { isUtf8 } from 'node:buffer'
import { LIMITS } from '../../domain/model/limits'
import { clip } from '../../domain/model/words'
import { refusal } from '../../messages/problem'
import { isWindows } from '../process/windows'
import { tooManyEntries, type Listed } from './directory'

/** The upper half of code page 437, the format's own. `TextDecoder` lacks it. */
// Not translated: a table of characters.
const CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0'
/** A common Chinese character in GBK. Western names do not have such pairs. */
const CHINESE = /[\xb0-\xf7][\xa1-\xfe]/
const NOT_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i
const LONGEST_PATH = 1000
const [KIND, LINK] = [0o170000, 0o120000]

/** macOS writes UTF-8 without saying so, and Windows Explorer writes the system's code page. */
function namesOf(entries: readonly Listed[]): string[] {
  const unmarked = entries.flatMap((entry) => (entry.isUtf8 || isUtf8(entry.name) ? [] : [entry.name]))
  const gbk = unmarked.some((name) => CHINESE.test(name.toString('latin1'))) ? new TextDecoder('gbk') : null
  return entries.map(({ name, isUtf8: isMarked }) =>
    isMarked || unmarked.length === 0
      ? name.toString()
      : (gbk?.decode(name) ?? Array.from(name, (byte) => CP437[byte - 0x80] ?? String.fromCharCode(byte)).join('')),
  )
}

function partsOf(name: string, mode: number, zip: string): string[] {
  const names = { zip, file: clip(name, 200) }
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
  const names = namesOf(entries)
  for (const [index, entry] of entries.entries()) {
    const name = names[index] ?? ''
    const parts = partsOf(name, entry.mode, zip)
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
