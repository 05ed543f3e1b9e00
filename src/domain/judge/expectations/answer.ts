// Not translated: the patterns here are matched against a reply.
import { clip, oneLine } from '../../model/words'
import { fail, type Reading } from './reading'
import { escaped, found, plain } from './text'

const NUMERALS = '零〇一二两三四五六七八九十百千万萬亿億壹贰叁肆伍陆柒捌玖拾佰仟'
const LETTERS = '\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}'
/** A hyphen is a sign unless it joins, as in `10-42` and `A-42`. */
const MINUS = `(?:−|(?<![${LETTERS}\\d-])[-–]|负|零下)[$¥€£]?`
/** That of `.5`, and not of `No.5` or `...5`. */
const POINT = `(?<![${LETTERS}.])\\.`
/** In 千克 and 百分点 the numeral belongs to the unit. */
const MAGNITUDE = ' ?(?:[万萬亿億]|千(?![克米瓦卡焦帕赫伏])|百(?![分帕])|(?:hundred|thousand|[mb]illion)\\b)'

/** By how the answer begins: what before it would make it part of another. */
const BEFORE = [
  ['\\d', `\\d[.,:百千万萬亿億]?|${MINUS}|${POINT}`],
  [`[${NUMERALS}]`, `[${NUMERALS}负]`],
  [`[${LETTERS}]`, `[${LETTERS}\\d]`],
] as const
/** The same, by how it ends. */
const AFTER = [
  ['\\d', `[,:]?\\d|\\.\\d*[1-9]|${MAGNITUDE}`],
  [`[${NUMERALS}]`, `[${NUMERALS}\\d]`],
  [`[${NUMERALS}\\d] ?[元圆块角毛]`, ` ?零?[${NUMERALS}\\d] ?(?:[角毛]|分(?!钟))`],
  [`[${LETTERS}]`, `[${LETTERS}\\d]`],
] as const

/** Either side may group thousands, or write the minus sign its own way. */
function spellings(answer: string): string {
  const grouped = answer.replace(/(?<![\d.])[1-9]\d{3,}/g, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ','))
  return escaped(grouped)
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, ',?')
    .replace(/[,:](?!\?)/g, '$&\u200b?')
    .replace(/^[-−](?=\d)/, '[-−–]')
}

/** `42` is not in `142`, `42.5` or `-42`, and `yes` is not in `eyes`. Chinese has no edges between words. */
export function givesAnswer(answer: string, reply: string): Reading {
  const wanted = plain(answer.normalize('NFKC'))
  const before = BEFORE.find(([start]) => new RegExp(`^${start}`, 'u').test(wanted))?.[1]
  const after = AFTER.find(([end]) => new RegExp(`${end}$`, 'u').test(wanted))?.[1]
  const pattern = [before && `(?<!${before})`, spellings(wanted), after && `(?!${after})`].join('')
  // Full-width digits count as plain ones, but a Chinese comma is never part of a number.
  const text = plain(reply.replace(/[，：]/g, '$&\u200b').normalize('NFKC'))
  return found(new RegExp(pattern, 'iu'), text) ?? fail({ code: 'says', excerpt: clip(oneLine(reply), 120) })
}
