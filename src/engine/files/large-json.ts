// JSON that is too large to hold. Chosen values stay in the file, and a marker stands in their place until they are wanted.
// It only finds where values begin and end, and leaves the parsing to JSON.parse: a streaming tokenizer takes many times as long.
import { randomUUID } from 'node:crypto'

export interface Bytes {
  readonly size: number
  read(start: number, end: number): Buffer
}

export function bytesIn(buffer: Buffer): Bytes {
  return { size: buffer.length, read: (start, end) => buffer.subarray(start, end) }
}

type Span = readonly [start: number, end: number]

const PART_BYTES = 256 * 1024
/** As of `\u00e9`. */
const LONGEST_ESCAPE = 6
const [SPACE, QUOTE, BACKSLASH, COLON, LETTER_U] = [0x20, 0x22, 0x5c, 0x3a, 0x75]
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = [0x7b, 0x7d, 0x5b, 0x5d]

function* partsOf(bytes: Bytes, [start, end]: Span): Generator<Buffer> {
  for (let at = start; at < end; at += PART_BYTES) yield bytes.read(at, Math.min(end, at + PART_BYTES))
}

/** Where the strings and objects lie whose path matches. A path is its keys, each after a slash, with `*` for a list's item. */
function spansAt(bytes: Bytes, whole: Span, paths: RegExp): Span[] {
  const spans: Span[] = []
  const path: string[] = []
  let [offset, isInString, isEscaped, isValue] = [whole[0], false, false, false]
  /** Where the last string lay, and where the span that is being passed over began, with how deep in it this is. */
  let [stringStart, stringEnd, spanStart, depth] = [0, 0, -1, 0]
  for (const part of partsOf(bytes, whole)) {
    const textOf = (start: number, end: number): string =>
      start < offset ? bytes.read(start, end).toString() : part.toString('utf8', start - offset, end - offset)
    for (let index = 0; index < part.length; index++) {
      const byte = part[index] ?? 0
      if (isInString && (isEscaped || byte !== QUOTE)) {
        isEscaped = !isEscaped && byte === BACKSLASH
        continue
      }
      const at = offset + index
      const opens = byte === OPEN_OBJECT || byte === OPEN_LIST
      const closes = byte === CLOSE_OBJECT || byte === CLOSE_LIST
      const begins = byte === OPEN_OBJECT || (byte === QUOTE && isValue)
      if (byte > SPACE) isValue = byte === COLON
      if (spanStart < 0 && begins && paths.test(path.join(''))) spanStart = at
      if (byte === QUOTE && (isInString = !isInString)) stringStart = at + 1
      else if (byte === QUOTE) stringEnd = at
      if (spanStart >= 0) {
        depth += Number(opens) - Number(closes)
        if (depth > 0 || isInString) continue
        spans.push([spanStart, at + 1])
        spanStart = -1
      } else if (opens) path.push('/*')
      else if (closes) path.pop()
      else if (byte === COLON) path.splice(-1, 1, `/${textOf(stringStart, stringEnd)}`)
    }
    offset += part.length
  }
  return spans
}

/** The last place in the start of a quoted string that lies in no character and no escape, or 0. */
function lastBreak(part: Buffer): number {
  let [last, isInPair] = [0, false]
  for (let at = 1; at < part.length - LONGEST_ESCAPE;) {
    const byte = part[at] ?? 0
    if (!isInPair && (byte & 0xc0) !== 0x80) last = at
    const isCode = byte === BACKSLASH && part[at + 1] === LETTER_U
    isInPair = isCode && /^d[89ab]/i.test(part.toString('latin1', at + 2, at + 4))
    at += isCode ? LONGEST_ESCAPE : byte === BACKSLASH ? 2 : 1
  }
  return last
}

export class LargeJson {
  /** No file can hold it by chance. */
  private readonly mark = randomUUID().slice(-12)

  /** `parse` is given bytes, and decides what becomes of ones that are not JSON. */
  constructor(
    private readonly bytes: Bytes,
    private readonly parse: (bytes: Buffer) => unknown,
  ) {}

  private spanOf(value: unknown): Span | null {
    if (typeof value !== 'string' || !value.startsWith(this.mark)) return null
    const [, start = 0, end = 0] = value.split(' ').map(Number)
    return [start, end]
  }

  private without(whole: Span, paths: RegExp): unknown {
    const parts: Buffer[] = []
    let [at] = whole
    for (const [start, end] of spansAt(this.bytes, whole, paths)) {
      parts.push(this.bytes.read(at, start), Buffer.from(`"${this.mark} ${start} ${end}"`))
      at = end
    }
    return this.parse(Buffer.concat([...parts, this.bytes.read(at, whole[1])]))
  }

  /** The document, with a marker for each value at these paths. */
  outline(paths: RegExp): unknown {
    return this.without([0, this.bytes.size], paths)
  }

  /** What a marker stands for. If that is large, it has markers of its own at these paths. */
  valueOf(marker: unknown, paths: RegExp): unknown {
    const span = this.spanOf(marker)
    if (!span) return marker
    return span[1] - span[0] > PART_BYTES ? this.without(span, paths) : this.parse(this.bytes.read(...span))
  }

  /** The JSON of a value, or of the one that a marker stands for, as a document of its own. */
  bytesOf(value: unknown): Bytes {
    const span = this.spanOf(value)
    if (!span) return bytesIn(Buffer.from(JSON.stringify(value)))
    const [from, to] = span
    return { size: to - from, read: (start, end) => this.bytes.read(from + start, from + end) }
  }

  /** A string, or the one that a marker stands for, a part at a time. */
  *textOf(value: string): Generator<string> {
    const span = this.spanOf(value)
    if (!span) return void (yield value)
    const quote = Buffer.of(QUOTE)
    let rest: Buffer = Buffer.of()
    for (const part of partsOf(this.bytes, span)) {
      rest = Buffer.concat([rest, part])
      const at = lastBreak(rest)
      if (at === 0) continue
      yield this.parse(Buffer.concat([rest.subarray(0, at), quote])) as string
      rest = Buffer.concat([quote, rest.subarray(at)])
    }
    yield this.parse(rest) as string
  }

  /** The JSON of a value with its markers filled in: as the file has them, or as `JSON.stringify` would write them. */
  *jsonOf(value: unknown, isRewritten: boolean): Generator<string | Buffer> {
    for (const part of JSON.stringify(value).split(new RegExp(`"(${this.mark} \\d+ \\d+)"`))) {
      const span = this.spanOf(part)
      if (!span) yield part
      else if (isRewritten) yield JSON.stringify(this.parse(this.bytes.read(...span)))
      else yield* partsOf(this.bytes, span)
    }
  }
}
