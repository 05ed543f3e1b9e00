import { Letters } from './letters'
import type { Span } from './spans'
import { isMixed } from './wording'

/** One way in which a value may be written, as `Letters` reads it. */
interface Form {
  readonly text: string
  /** It could be part of another word or number, so it counts only by itself. */
  readonly isWord: boolean
  /** How much of its start is a name, which stays. */
  readonly kept: number
}

/** Values are looked up by this many letters, and none is shorter. */
export const GRAM = 4
const TABLE = 1 << 18
/** A key that is wrapped, cut or redrawn is known by a piece this long. */
const PIECE = 10
/** A shorter form would turn up by chance in a picture. */
const SHORTEST_ENCODED = 6
const LONGEST = 8000

const step = (hash: number, code: number): number => ((hash << 5) ^ code) & 0xfffff
const slot = (hash: number): number => (hash ^ (hash >> 11)) & (TABLE - 1)
const letters = new Letters()
const [ELLIPSIS, DOT] = [0x2026, 0x2e]

/** Whether this letter and the next are of one word. */
function runsOn(at: number): boolean {
  return letters.ends[at] === letters.starts[at + 1] && /^[A-Za-z\d]{2}$/.test(letters.slice(at, at + 2))
}

/** Whether `…` or `...` stands from this letter on, in this direction. */
function isCut(at: number, way: 1 | -1): boolean {
  const { codes, length } = letters
  if (at < length && codes[at] === ELLIPSIS) return true
  return at + 2 * way < length && codes[at] === DOT && codes[at + way] === DOT && codes[at + 2 * way] === DOT
}

/** Where it begins among the encoder's groups of three bytes decides its letters. Those that its neighbours share are left off. */
function inBase64(value: string): string[] {
  return [0, 1, 2].flatMap((before) => {
    const bytes = Buffer.concat([Buffer.alloc(before), Buffer.from(value)])
    return (['base64', 'base64url'] as const).map((encoding) =>
      bytes.toString(encoding).slice(Math.ceil((before * 4) / 3), Math.floor((bytes.length * 4) / 3)),
    )
  })
}

function spellingsOf(value: string): string[] {
  const inHtml = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
  const inForm = new URLSearchParams([['', value]]).toString().slice(1)
  return [value, inHtml, inHtml.replaceAll('"', '&quot;'), inForm, inForm.replaceAll('+', '%20')]
}

/** Finds known values however they are quoted, encoded, wrapped or cut. Its time does not grow with their number. */
export class Finder {
  private readonly forms = new Set<string>()
  private readonly isUsed = new Uint8Array(TABLE)
  private readonly places = new Map<number, [form: Form, offset: number][]>()

  private index(spelling: string, isWord: boolean, kept = 0): void {
    const text = letters.read(spelling.slice(0, LONGEST)).slice(0, LONGEST)
    if (this.forms.has(text)) return
    this.forms.add(text)
    const form = { text, isWord, kept }
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = step(hash, text.charCodeAt(at))
      if (at < GRAM - 1 || (isWord && at >= GRAM && kept > 0)) continue
      const key = slot(hash)
      this.isUsed[key] = 1
      if (!this.places.get(key)?.push([form, at + 1 - GRAM])) this.places.set(key, [[form, at + 1 - GRAM]])
    }
  }

  add(value: string): void {
    const isWord = /^(\d+|[A-Za-z]{1,7}|.{1,4})$/.test(value)
    for (const spelling of spellingsOf(value)) this.index(spelling, isWord)
    for (const encoded of inBase64(value)) if (encoded.length >= SHORTEST_ENCODED) this.index(encoded, false)
    for (const alone of [value, `${value}\n`]) this.index(Buffer.from(alone).toString('base64'), true)
  }

  /** For a value that is an ordinary word everywhere else. */
  addAfter(lead: string, value: string): void {
    this.index(lead + value, true, lead.length)
  }

  /** Whether the letters from `from` to `to`, which are those of a form from `offset` on, give it away. */
  private isMatch({ text, isWord, kept }: Form, offset: number, from: number, to: number): boolean {
    const length = to - from
    if (length === text.length) {
      // MySQL takes a password straight after its option.
      const isStart = kept > 0 || !runsOn(from - 1) || letters.slice(from - 2, from) === '-p'
      return !isWord || (isStart && !runsOn(to - 1))
    }
    if (kept > 0) return false
    const isFromCut = offset === 0 ? !isWord || !runsOn(from - 1) : isCut(from - 1, -1)
    if (isFromCut && (offset + length === text.length || isCut(to, 1))) return true
    if (length < PIECE) return false
    const piece = text.slice(offset, offset + length)
    return (length > PIECE + 2 && length * 2 >= text.length) || (/\d|[a-z][A-Z]/.test(piece) && isMixed(piece))
  }

  spansIn(text: string): Span[] {
    if (this.forms.size === 0 || text.length < GRAM) return []
    const { codes, starts, ends, length } = letters.read(text)
    const { isUsed, places } = this
    const spans: Span[] = []
    for (let at = 0, hash = 0; at < length; at++) {
      hash = step(hash, codes[at] ?? 0)
      if (at < GRAM - 1 || !isUsed[slot(hash)]) continue
      const from = at + 1 - GRAM
      for (const [form, offset] of places.get(slot(hash)) ?? []) {
        // It was followed from an earlier letter.
        if (offset > 0 && codes[from - 1] === form.text.charCodeAt(offset - 1)) continue
        let to = from
        while (to < length && codes[to] === form.text.charCodeAt(offset + to - from)) to++
        if (to > at && this.isMatch(form, offset, from, to))
          spans.push([starts[from + form.kept] ?? 0, ends[to - 1] ?? 0])
      }
    }
    return spans
  }
}
