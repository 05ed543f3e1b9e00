import { clip, oneLine } from '../../model/words'
import { messageOf } from '../../model/problem'
import type { ValueFault } from './detail'
import { fail, pass, type Reading } from './reading'

const AROUND = 24
const ABSENT = fail({ code: 'absent' })

/** An author who expects "high water" means "High water" too, wherever the line wraps. */
export const plain = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ')

const UNSPACED = '[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\uff01-\\uff60]'
const BREAK = '[ \\t]*\\r?\\n[ \\t]*'
/** Chinese and Japanese wrap at any character. Beside a Latin word, the break may or may not stand for a space. */
const WRAPS = [
  `(?<=${UNSPACED})${BREAK}(?=${UNSPACED})`,
  `(?<=${UNSPACED})${BREAK}(?=\\S)|(?<=\\S)${BREAK}(?=${UNSPACED})`,
].map((source) => new RegExp(source, 'gu'))

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}

/** A pattern for the text, in which `5` is not in `15`, `-5` or `5.5`, and `5.5` is in `5.50`. */
export function withWholeNumbers(text: string): string {
  const before = /^\d/.test(text) ? '(?<!\\d\\.?|(?<![\\w-])[-−])' : ''
  const zeros = /(?<![\d.])\d+\.\d+$/.test(text) ? '0*' : ''
  return before + escaped(text) + (/\d$/.test(text) ? `${zeros}(?!\\d|\\.\\d*[1-9])` : '')
}

const BESIDE_UNSPACED = new RegExp(`(?<=${UNSPACED})(?=\\S)|(?<=\\S)(?=${UNSPACED})`, 'gu')

/** Finds the text in a page, wherever its source wraps. There a comma divides thousands, so `500` is not in `1,500`. */
export function onPage(text: string): RegExp {
  const source = withWholeNumbers(plain(text))
    .replace(BESIDE_UNSPACED, '(?:[^\\S\\n]*\\n\\s*)?')
    .replaceAll(' ', '\\s+')
  const before = /^\d{3}(?!\d)/.test(text) ? '(?<!\\d,)' : ''
  return new RegExp(before + source + (/\d$/.test(text) ? '(?!,\\d{3}(?!\\d))' : ''), 'i')
}

export function found(pattern: RegExp, text: string): Reading | null {
  const match = pattern.exec(text)
  if (!match) return null
  const [start, end] = [Math.max(0, match.index - AROUND), match.index + match[0].length + AROUND]
  const excerpt = clip(oneLine(text.slice(start, end)), 160).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '')
  return pass({ code: 'found', excerpt: `${start > 0 ? '…' : ''}${excerpt}${end < text.length ? '…' : ''}` })
}

export function contains(text: string, reply: string): Reading {
  const search = (wanted: string, said: string): Reading | null =>
    found(new RegExp(escaped(plain(wanted)), 'iu'), plain(said))
  let reading = search(text, reply)
  for (const wrap of WRAPS) reading ??= search(text.replace(wrap, ''), reply.replace(wrap, ''))
  return reading ?? ABSENT
}

/** Chinese is written with the full-width forms of ASCII's punctuation. */
const halfWidth = (text: string): string => text.replace(/[\uff01-\uff5e]/g, (letter) => letter.normalize('NFKC'))

export function matchesIn(pattern: RegExp, text: string): number {
  return text.match(new RegExp(pattern, `${pattern.flags.replace('g', '')}g`))?.length ?? 0
}

/** How often `contains` would find the text, with `?` and `？` alike. */
export function timesIn(text: string, reply: string): number {
  const times = (wanted: string, said: string): number =>
    matchesIn(new RegExp(escaped(halfWidth(plain(wanted))), 'iu'), halfWidth(plain(said)))
  return Math.max(times(text, reply), ...WRAPS.map((wrap) => times(text.replace(wrap, ''), reply.replace(wrap, ''))))
}

/** JavaScript's syntax: bare, as `/pattern/flags`, or after `(?i)`. Throws if it is not valid. */
export function patternOf(written: string): RegExp {
  const [, inSlashes, after = ''] = /^\/(.+)\/([dgimsuv]*)$/s.exec(written) ?? []
  const [prefix = '', inline = ''] = /^\(\?([ims]+)\)/.exec(inSlashes ?? written) ?? []
  const source = (inSlashes ?? written).slice(prefix.length)
  const unicode = /\\[pPu]\{/.test(source) && !after.includes('v') ? 'u' : ''
  return new RegExp(source, [...new Set(after + inline + unicode)].join(''))
}

export function patternFault(pattern: string): ValueFault | null {
  try {
    return patternOf(pattern) && null
  } catch (error) {
    return { code: 'not-a-pattern', error: messageOf(error).split(': ').at(-1) ?? '' }
  }
}

export function matches(pattern: string, reply: string): Reading {
  return found(patternOf(pattern), reply) ?? fail({ code: 'no-match' })
}
