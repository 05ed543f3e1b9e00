import { isPhrase } from '../../domain/model/phrase'
import { Finder, GRAM } from './finder'
import { withoutEscapes } from './letters'
import { keysIn, piecesIn, shapesIn, type Secret } from './shapes'
import { covered, MASK, merged, type Span } from './spans'
import type { Known } from './values'
import { isDummy } from './wording'

/** A long text is read in parts, which overlap by more than any secret's length. */
const PART = 1 << 19
const OVERLAP = 1 << 14
/** Of those that a flood of tokens could teach it. */
const MOST_LEARNT = 200
const LONGEST_REMEMBERED = 2000
const MOST_REMEMBERED = 50_000
/** Skillwalk's own words, names and times. A password that happens to be one of them must not change what they mean. */
const OWN_FIELD =
  /^(type|kind|status|state|result|cause|fault|code|phrase|copy|folder|outcome|expect|verdict|suggested|agent|mode|purpose|progress|group|severity|triggering|instructions|skill|skillName|id|key|abroadKey|hash|lfHash|seed|\w+(Id|At))$/
const WRAP = /(?<=[\w+/-])[ │┃]*\r*\n[\s│┃]*(?=[\w+/-])/g

const spanOf = ({ index, value }: Secret): Span => [index, index + value.length]

/**
 * Hides the values that it knows, and all that has a secret's shape. A key that it has seen whole becomes one that it
 * knows, and is then found where it is cut, wrapped or encoded. Masking twice changes nothing more.
 */
export class Mask {
  private readonly finder = new Finder()
  private readonly known = new Map<string, Known>()
  private readonly words = new Set<string>()
  private learnt = 0
  /** Every sample repeats its case, and most of its evidence. */
  private readonly remembered = new Map<string, string>()

  /** `also` makes any further change to each text. */
  constructor(private readonly also?: (text: string) => string) {}

  /** What the copy learns stays with it. */
  copy(): Mask {
    const copy = new Mask(this.also)
    return copy.learn([...this.known.values()], [...this.words])
  }

  /** A password that is one of the `words`, or a dummy, is masked only after its name. */
  learn(secrets: readonly Known[], words: readonly string[] = []): this {
    for (const word of words) this.words.add(word.toLowerCase())
    for (const [name, value] of secrets) {
      const isOrdinary = value.length < GRAM || isDummy(value) || this.words.has(value.toLowerCase())
      const id = isOrdinary ? `${name}=${value}` : value
      if (this.known.has(id)) continue
      this.known.set(id, [name, value])
      this.remembered.clear()
      const leads = name.endsWith(':') ? [`//${name}`] : ['=', '="', "='", '":"'].map((sign) => name + sign)
      if (!isOrdinary) this.finder.add(value)
      else if (name) for (const lead of leads) this.finder.addAfter(lead, value)
    }
    return this
  }

  private notice(secrets: readonly Secret[]): void {
    for (const { value } of secrets) {
      if (value.length < 8 || !/\d/.test(value) || this.known.has(value) || this.learnt++ >= MOST_LEARNT) continue
      this.learn([['', value]])
    }
  }

  private spansInPart(text: string): Span[] {
    const shapes = shapesIn(text)
    this.notice(shapes)
    if (text.includes('\x1b[') || text.includes('u001b[')) {
      const plain = withoutEscapes(text)
      // A terminal breaks a key where its line ends.
      this.notice([...shapesIn(plain), ...keysIn(plain.replace(WRAP, '')).filter(({ kind }) => kind === 'certain')])
    }
    return [...shapes.map(spanOf), ...piecesIn(text), ...this.finder.spansIn(text)]
  }

  /** `part` reads from a text of this length. */
  spansIn(length: number, part: (start: number, end: number) => string): Span[] {
    const spans: Span[] = []
    for (let from = 0; from === 0 || from + OVERLAP < length; from += PART)
      for (const [start, end] of this.spansInPart(part(from, from + PART + OVERLAP)))
        spans.push([from + start, from + end])
    return merged(spans)
  }

  text(text: string): string {
    let masked = this.remembered.get(text)
    if (masked !== undefined) return masked
    const spans = text.length < GRAM ? [] : this.spansIn(text.length, (start, end) => text.slice(start, end))
    masked = covered(text, spans, () => MASK)
    masked = this.also?.(masked) ?? masked
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear()
    if (text.length < LONGEST_REMEMBERED) this.remembered.set(text, masked)
    return masked
  }

  /** Every text in plain data. What has no secret is returned itself, and no copy. */
  all<Value>(value: Value, isQuoted = false): Value {
    if (typeof value === 'string') return this.text(value) as Value
    if (typeof value !== 'object' || value === null) return value
    let copy: Record<string, unknown> | undefined
    for (const [key, item] of Object.entries(value) as [string, unknown][]) {
      const isOwn = !isQuoted && typeof item === 'string' && OWN_FIELD.test(key) && /^[\w:.-]+$/.test(item)
      // A phrase's values are other people's text, whatever they are called.
      const masked = isOwn ? item : this.all(item, key === 'values' && isPhrase(value))
      if (masked !== item)
        (copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>)[key] = masked
    }
    return (copy ?? value) as Value
  }
}

/** Texts that masking has made the same are numbered, so that neither takes the other's place. */
export function keptApart(before: readonly string[], after: readonly string[]): string[] {
  const taken = new Map(after.flatMap((text, index) => (text === before[index] ? [[text, text]] : [])))
  return after.map((text, index) => {
    const own = before[index] ?? ''
    let name = text
    for (let number = 2; (taken.get(name) ?? own) !== own; number++)
      name = text.replace(MASK, `${MASK}${number}`) + (text.includes(MASK) ? '' : ` ${number}`)
    taken.set(name, own)
    return name
  })
}
