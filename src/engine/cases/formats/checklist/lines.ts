import { isBareHeading, meaningOf } from './headings'
import { isMarked } from './item'

// Not translated: a pattern that is matched in case files.
const NUMBER = '(?:[\\d０-９]{1,4}[.．、)）]|[(（][\\d０-９]{1,4}[)）]|[①-⑳]|[一二三四五六七八九十]{1,3}[、.．])'
const NUMBERED = new RegExp(`^${NUMBER}\\s*`)
export const ITEM = /^(?:[-*+]|\d{1,9}[.)])(?: |$)/
/** `3.5米` begins with a decimal, not with a number in a list. */
const ODD_MARKER = new RegExp(
  `^(?:[•·・●○▪◦－＊＋☐☑☒□✅]|${NUMBER}(?!(?<=[.．])[\\d０-９])|[-+](?=[[［【"“「\\p{sc=Han}])|\\*(?=[[［【\\p{sc=Han}][^*]*$))\\s*`,
  'u',
)

/** A heading with no `#`: in bold, ending in a colon, or only the heading's words. */
function isLabel(line: string): boolean {
  const words = line.replace(/^[-*+] /, '').replace(NUMBERED, '')
  if (isMarked(line) || line.includes('|')) return false
  const isListed = ITEM.test(line) || NUMBERED.test(line)
  return (
    (isBareHeading(words) || (!isListed && /^(\*\*|__).+\1[:：]?$|^.{1,40}[:：]$/.test(line))) &&
    meaningOf(words) !== null
  )
}

function plainLine(line: string): string {
  const [, hashes, title = ''] = /^([#＃]{1,6})\s*(.*)$/.exec(line) ?? []
  if (hashes && (hashes !== '#' || meaningOf(title))) return `${'#'.repeat(hashes.length)} ${title}`
  if (!hashes && isLabel(line.trimEnd())) return `###### ${line}`
  if (ITEM.test(line)) return line
  const marker = ODD_MARKER.exec(line)?.[0] ?? (isMarked(line) ? '' : null)
  return marker === null ? line : `- ${line.slice(marker.length)}`
}

/** Markdown as a parser needs it, from Markdown as people type it. Each line keeps its number. */
export function plainLines(text: string): string[] {
  let fence = ''
  /** The indent of the first item under the last heading. */
  let margin: number | null = null
  return text.split('\n').map((written) => {
    const mark = /^\s*(```|~~~)/.exec(written)?.[1] ?? ''
    if (fence || mark) fence = fence === mark ? '' : fence || mark
    const [, indent = '', rest = ''] = /^([ \t\u00a0\u3000]*)(.*)$/s.exec(written) ?? []
    const spaces = indent.replaceAll('\u3000', '  ').replaceAll('\u00a0', ' ').replaceAll('\t', '    ')
    if (fence || mark) return written.replace(new RegExp(`^ {0,${margin ?? 0}}`), '')
    const content = rest.replace(/^([-*+]|\d+[.)])[\t\u00a0\u3000]/, '$1 ')
    const plain = plainLine(content)
    if (margin === null && ITEM.test(plain)) margin = spaces.length
    const depth = Math.max(0, spaces.length - (margin ?? 0))
    // Deeper, it is part of a prompt, unless it is plainly a case of its own.
    const line =
      depth === 0 || (plain.startsWith('- ') && isMarked(plain.slice(2)) && !isMarked(content)) ? plain : content
    if (depth === 0 && /^#+ /.test(line)) margin = null
    return ' '.repeat(depth) + line
  })
}
