import { clip, oneLine } from '../words'
import { fail, pass, type Reading } from './reading'

const AROUND = 24
const ABSENT = fail('It is not in the reply.')

/** An author who expects "high water" means "High water" too, wherever the line wraps. */
const plain = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ')

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}

function found(pattern: RegExp, text: string): Reading | null {
  const match = pattern.exec(text)
  if (!match) return null
  const [start, end] = [Math.max(0, match.index - AROUND), match.index + match[0].length + AROUND]
  const excerpt = clip(oneLine(text.slice(start, end)), 160).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '')
  return pass(`The reply has “${start > 0 ? '…' : ''}${excerpt}${end < text.length ? '…' : ''}”`)
}

export function contains(text: string, reply: string): Reading {
  return found(new RegExp(escaped(plain(text)), 'iu'), plain(reply)) ?? ABSENT
}

/** `42` is not in `142`, `42.5` or `-42`, and `yes` is not in `eyes`. Chinese has no edges between words. */
export function givesAnswer(answer: string, reply: string): Reading {
  const numerals = '零〇一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟'
  const edge = (end: string, digit: string, wrap: (neighbour: string) => string): string => {
    if (/\d/.test(end)) return wrap(digit)
    if (numerals.includes(end)) return wrap(`[${numerals}]`)
    return /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(end)
      ? wrap('[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]')
      : ''
  }
  const wanted = plain(answer.normalize('NFKC'))
  const before = edge(wanted.at(0) ?? '', '[\\d−]|\\d[.,:]|(?:^|[ (=:])-', (neighbour) => `(?<!${neighbour})`)
  const after = edge(wanted.at(-1) ?? '', '\\d|[,:]\\d|\\.\\d*[1-9]', (neighbour) => `(?!${neighbour})`)
  // Full-width digits count as plain ones, but a Chinese comma is never part of a number.
  const text = plain(reply.replace(/[，：]/g, '$&\u200b').normalize('NFKC'))
  const pattern = new RegExp(before + escaped(wanted).replace(/[,:]/g, '$&\u200b?') + after, 'iu')
  return found(pattern, text) ?? fail(reply ? `The reply says “${clip(oneLine(reply), 120)}”` : 'The reply is empty.')
}

/** JavaScript's syntax: bare, as `/pattern/flags`, or after `(?i)`. Throws if it is not valid. */
export function patternOf(written: string): RegExp {
  const [, inSlashes, after = ''] = /^\/(.+)\/([dgimsuv]*)$/s.exec(written) ?? []
  const [prefix = '', inline = ''] = /^\(\?([ims]+)\)/.exec(inSlashes ?? written) ?? []
  const source = (inSlashes ?? written).slice(prefix.length)
  const unicode = /\\[pPu]\{/.test(source) && !after.includes('v') ? 'u' : ''
  return new RegExp(source, [...new Set(after + inline + unicode)].join(''))
}

export function matches(pattern: string, reply: string): Reading {
  return found(patternOf(pattern), reply) ?? fail('Nothing in the reply matches.')
}
