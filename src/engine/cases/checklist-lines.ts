import type { Expect } from '../../domain/case'
import { isMarked } from './checklist-item'

const NEGATIVE =
  /(?:should|must|does)[\s_-]*(?:not|n['’]t|never)[\s_-]*(?:be )?trigger|\b(?:no|non|not)[\s_-]trigger|\bnegative\b|[不勿](?:[应應]?[该該当]?|会|能|要)被?[触觸][发發]/gi
const POSITIVE = /(?:should|must)[\s_-]*(?:be )?trigger|\bpositive\b|[应應該该当]被?[触觸][发發]/i
const BOUNDARY = /\bboundar|\b(?:edge|corner)[\s_-]*case|[边邊][界缘緣]/i
/** A line that is one of those and nothing more. "Negative" alone is as likely a prompt. */
const BARE_HEADING =
  /^(?:(?:should|must)(?:not|nt|never)?trigger|(?:positive|negative|boundary|edge|corner)cases?|boundary|不?[应應]?[该該]?[触觸][发發]|[边邊]界)(?:cases|scenarios|prompts|的?(?:[场場]景|用例|情[况況]))?$/
const NUMBER = '(?:[\\d０-９]{1,4}[.．、)）]|[(（][\\d０-９]{1,4}[)）]|[①-⑳]|[一二三四五六七八九十]{1,3}[、.．])'
const NUMBERED = new RegExp(`^${NUMBER}\\s*`)
const ITEM = /^(?:[-*+]|\d{1,9}[.)])(?: |$)/
const ODD_MARKER = new RegExp(
  `^(?:[•·・●○▪◦－＊＋☐☑☒□✅]|${NUMBER}(?![\\d０-９])|[-+](?=[[［【"“「\\p{sc=Han}])|\\*(?=[[［【\\p{sc=Han}][^*]*$))\\s*`,
  'u',
)

export function expectOf(heading: string): Expect | null {
  const plain = heading.normalize('NFKC').replace(/[*`]/g, '')
  const rest = plain.replace(NEGATIVE, '')
  if (rest !== plain) return POSITIVE.test(rest) ? null : 'no-trigger'
  if (POSITIVE.test(rest)) return 'trigger'
  return BOUNDARY.test(rest) ? 'unspecified' : null
}

/** A heading with no `#`: in bold, ending in a colon, or only the heading's words. */
function isLabel(line: string): boolean {
  if (!expectOf(line) || isMarked(line) || line.includes('|')) return false
  const words = line.replace(/^[-*+] /, '').replace(NUMBERED, '')
  const letters = words
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*\)/, '')
    .replace(/[^\p{L}]/gu, '')
    .replace(/^[一二三四五六七八九十]+/, '')
  if (ITEM.test(line) || NUMBERED.test(line)) return BARE_HEADING.test(letters)
  return BARE_HEADING.test(letters) || /^(\*\*|__).+\1[:：]?$|^.{1,40}[:：]$/.test(line)
}

function plainLine(line: string): string {
  const [, hashes, title = ''] = /^([#＃]{1,6})\s*(.*)$/.exec(line) ?? []
  if (hashes && (hashes !== '#' || expectOf(title))) return `${'#'.repeat(hashes.length)} ${title}`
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
