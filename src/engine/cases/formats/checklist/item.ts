import { audienceOf, CLOSING_BRACKET, reportsBug } from '../../../../domain/model/remark'

const BOX = /^[[［【]\s*[xX✓✔√]?\s*[\]］】](?!\()\s*/
const LEAD_IN =
  /^[*_]*(?:(?:the )?user(?: (?:says|asks|writes))?|prompt|用[户戶](?:[说說问問]|输入|輸入)?)[*_]*\s*[:：](?:[*_]+(?=\s|["“「]|\p{sc=Han}))?\s*/iu
const QUOTES = ['""', '＂＂', '””', '„“', '«»', '“”', "''", '‘’', '「」', '『』', '``']
const EXPECTED = String.raw`[*_]*(?:expect(?:s|ed)?(?: (?:result|output|behaviou?r))?|(?:[预預]期|期望)(?:[结結]果|[输輸]出|行[为為])?)[*_]*\s*[:：](?:[*_]+(?=\s|\p{sc=Han}))?\s*`
const EXPECTED_LABEL = new RegExp(`^${EXPECTED}`, 'iu')
/** What may end a prompt: an arrow, a dash, or the place before a label. */
const DIVIDER = new RegExp(
  String.raw`(→|⇒|(?<!-)->|=>)|(—+| - )|(?:[\n，,；;]|(?<=[。.？?！!"”」）)])| (?=[预預期]))(?= ?${EXPECTED})`,
  'giu',
)
const DIVIDERS_TRIED = 50

const LABELLED = [
  ['tags', /^(?:tags?|标签|標籤)\s*[:：]\s*/i],
  ['note', /^(?:reason|note|原因|[备備][注註])\s*[:：]\s*/i],
  ['marks', /^case id\s*[:：]\s*/i],
] as const

export type Label = 'expectedResult' | (typeof LABELLED)[number][0]

/** What a sub-item says of its case. One with no label is the expected result. */
export function labelOf(subItem: string): { readonly field: Label; readonly text: string } {
  const [field, label] = LABELLED.find(([, each]) => each.test(subItem)) ?? ['expectedResult', EXPECTED_LABEL]
  return { field, text: withoutClosingComments(subItem.replace(label, '')) }
}

export interface Item {
  readonly prompt: string
  readonly expectedResult: string | undefined
}

/** Whether the author marked this text as a case, with a box or a lead-in. */
export function isMarked(text: string): boolean {
  return BOX.test(text) || LEAD_IN.test(text)
}

function unquoted(text: string): string {
  const ends = text.charAt(0) + text.slice(1).slice(-1)
  if (!QUOTES.includes(ends)) return text
  const [open, close, inner] = [ends.charAt(0), ends.charAt(1), text.slice(1, -1)]
  // In `"a" or "b"` the first and last quotes are no pair. An apostrophe closes nothing.
  const firstClose = inner.replace(/(?<=\w)['’](?=\w)/g, ' ').indexOf(close)
  const opensFirst =
    open === close ? /(^|[\s(:：])$/.test(inner.slice(0, firstClose)) : inner.slice(0, firstClose).includes(open)
  return firstClose < 0 || (opensFirst && open !== '`') ? inner.trim() : text
}

const isQuoted = (text: string): boolean => unquoted(text) !== text

function withoutClosingComments(text: string): string {
  let rest = text.trim()
  while (rest.endsWith('-->') && rest.includes('<!--')) {
    const start = rest.lastIndexOf('<!--')
    if (rest.indexOf('-->', start) < rest.length - 3) break
    rest = rest.slice(0, start).trimEnd()
  }
  return rest
}

/** The text before an arrow or a label, and the expected result after it. `USD → CNY` is all prompt. */
function divided(text: string, skillName: string | null): [string, string] {
  if (text.search(DIVIDER) < 0) return [text, '']
  const close = QUOTES.find((pair) => pair[0] === text[0])?.[1]
  // One within the quotes, or within a closing bracket, is theirs.
  const [from, to] = [close ? text.indexOf(close, 1) : 0, CLOSING_BRACKET.exec(text)?.index ?? text.length]
  let tried = 0
  for (const { 0: divider, 1: arrow, 2: dash, index } of text.matchAll(DIVIDER)) {
    if (index < from) continue
    if (++tried > DIVIDERS_TRIED || index > to) break
    const [head, tail] = [withoutClosingComments(text.slice(0, index)), text.slice(index + divider.length).trim()]
    const isStated =
      EXPECTED_LABEL.test(tail) || audienceOf(tail, head, isQuoted(head) ? 'outside' : 'apart', skillName) === 'tester'
    if (isQuoted(head) ? arrow || isStated : head && isStated && !dash && !reportsBug(tail)) return [head, tail]
  }
  return [text, '']
}

/** What is in quotes is all prompt. */
export function parseItem(text: string, skillName: string | null): Item {
  const written = withoutClosingComments(text.replace(BOX, '').replace(LEAD_IN, ''))
  const [head, after] = isQuoted(written) ? [written, ''] : divided(written, skillName)
  const bracket = CLOSING_BRACKET.exec(head)
  const inside = (bracket?.[1] ?? bracket?.[2] ?? '').trim()
  const request = withoutClosingComments(head.slice(0, bracket?.index))
  const isStated =
    bracket && audienceOf(inside, request, isQuoted(request) ? 'outside' : 'bracket', skillName) === 'tester'
  const stated = [isStated ? inside : '', after].flatMap((each) => each.replace(EXPECTED_LABEL, '') || [])
  const prompt = unquoted(isStated ? request : head)
  return { prompt, expectedResult: stated.join('; ') || undefined }
}
