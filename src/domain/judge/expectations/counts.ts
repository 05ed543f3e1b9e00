import type { PhraseValue } from '../../model/phrase'
import { linesOf } from './delivery'
import type { Detail, ValueFault } from './detail'
import { fail, pass, UNFINISHED, unknown, UNSEEN, UNTESTED, type Reader, type Reading } from './reading'
import { usesOf } from './steps'
import { matchesIn, patternFault, patternOf, timesIn } from './text'

const BOUNDS = ['exactly', 'at_least', 'at_most']

export interface Count {
  /** The key that says what is counted: `text`, `pattern`, `of` or `tool`. */
  readonly key: string
  readonly subject: string
  readonly least: number
  /** Infinity if there is no upper bound. */
  readonly most: number
}

/** One line says what to count, and the others how many: `of: questions`, then `exactly: 5`. */
export function countOf(value: string): Count {
  const lines = linesOf(value)
  const [key = '', subject = ''] = lines.find(([each]) => !BOUNDS.includes(each)) ?? []
  const bound = (name: string): number | undefined => {
    const [, text = ''] = lines.find(([each]) => each === name || each === 'exactly') ?? []
    return /^\d{1,9}$/.test(text) ? Number(text) : undefined
  }
  return { key, subject, least: bound('at_least') ?? 0, most: bound('at_most') ?? Infinity }
}

/** The value that `countOf` reads as this count. */
export function writtenCount({ key, subject, least, most }: Count): string {
  const range = [...(least > 0 ? [`at_least: ${least}`] : []), ...(most < Infinity ? [`at_most: ${most}`] : [])]
  return [`${key}: ${subject}`, ...(least === most ? [`exactly: ${least}`] : range)].join('\n')
}

export function countMentions(value: string): Record<string, PhraseValue> {
  const { key, subject, least, most } = countOf(value)
  const bound = least === most ? 'exactly' : most === Infinity ? 'least' : least === 0 ? 'most' : 'between'
  return { key, subject, bound, least, count: most === Infinity ? least : most }
}

function hasOneSubject(value: string, keys: readonly string[]): boolean {
  const { key, subject } = countOf(value)
  return keys.includes(key) && subject !== '' && linesOf(value).filter(([each]) => !BOUNDS.includes(each)).length === 1
}

/** Bounds that every number meets, or that none does, test nothing. */
export function boundsFault(value: string): ValueFault | null {
  const { least, most } = countOf(value)
  const bounds = linesOf(value).filter(([key]) => BOUNDS.includes(key))
  const keys = bounds.map(([key]) => key).sort()
  const isWellWritten =
    (keys.length === 1 || keys.join() === 'at_least,at_most') && bounds.every(([, text]) => /^\d{1,9}$/.test(text))
  return isWellWritten && least <= most && (least > 0 || most < Infinity) ? null : { code: 'bad-bounds' }
}

export function replyCountFault(value: string): ValueFault | null {
  const { key, subject } = countOf(value)
  if (!hasOneSubject(value, subject === 'questions' ? ['text', 'pattern', 'of'] : ['text', 'pattern']))
    return { code: 'nothing-to-count' }
  return boundsFault(value) ?? (key === 'pattern' ? patternFault(subject) : null)
}

export function toolCountFault(value: string): ValueFault | null {
  return hasOneSubject(value, ['tool']) ? boundsFault(value) : { code: 'no-tool-to-count' }
}

/** With an upper bound, only too many is something found. */
export function countPresence(value: string, { detail }: Reading): 'pass' | 'fail' {
  const { least, most } = countOf(value)
  return most === Infinity || ('count' in detail && detail.count < least) ? 'pass' : 'fail'
}

const CODE = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1|`[^`\n]+`/gm
/** `??` and `？！` each end one question, and the `?` in `/search?q=1` ends none. */
const QUESTION_END = /(?:[？؟]|\?(?![a-z\d=&]))[?？؟!！]*/i

/** `asked` is how many questions the turn put through the agent's question tool. */
export function replyCount(value: string, reply: string, asked = 0): Reading {
  if (replyCountFault(value)) return UNTESTED
  const { key, subject, least, most } = countOf(value)
  const count =
    key === 'of'
      ? asked + matchesIn(QUESTION_END, reply.replace(CODE, ' '))
      : key === 'text'
        ? timesIn(subject, reply)
        : matchesIn(patternOf(subject), reply)
  const code = key === 'of' ? 'questions-counted' : 'matches-counted'
  const detail: Detail = key === 'of' && asked > 0 ? { code: 'questions-asked', count, asked } : { code, count }
  return (count >= least && count <= most ? pass : fail)(detail)
}

/** A refused call counts against the upper bound, as in `tool_not_used`. Only one that began counts towards the lower. */
export const toolCount: Reader = (value, { events, isComplete, isStated }) => {
  if (isStated) return UNSEEN
  const { subject, least, most } = countOf(value)
  const uses = usesOf(subject, events, true)
  const detail = { code: 'calls-counted', count: uses.length } as const
  if (uses.length > most) return fail(detail)
  const isEnough = uses.filter(({ hasStarted }) => hasStarted).length >= least
  if (!isComplete && !(isEnough && most === Infinity)) return UNFINISHED
  if (uses.length < least) return fail(detail)
  return isEnough ? pass(detail) : unknown({ ...detail, code: 'calls-unsure' })
}
