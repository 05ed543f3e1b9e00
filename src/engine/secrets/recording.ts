import { mergeFrames, type Frame } from '../../domain/model/frame'
import { Letters } from './letters'
import type { Mask } from './mask'
import { covered } from './spans'

type Piece = Omit<Frame, 'seq'>

/** More than a key takes up on a terminal, with its colours and line breaks. */
const CONTEXT = 4096
const LONG_WORD = 12
/** More would hold up the keys that are typed during a flood. */
const MOST_AT_ONCE = 100_000

/** A dot for each character, so that the screen is drawn as it was. */
function dotted(secret: string): string {
  const { starts, ends, length } = new Letters().read(secret)
  const characters = secret.split('')
  for (let at = 0; at < length; at++) characters.fill('•', starts[at], ends[at])
  return characters.join('')
}

/** How much of its end could be the start of a key that is wrapped over lines: its long words, and one on either side. */
function openEnd(text: string): number {
  const words = [...text.matchAll(/\S+/g)].slice(0, -1)
  return text.length - (words.findLast(([word]) => word.length < LONG_WORD)?.index ?? 0)
}

/** Masks a terminal's output as it comes. A secret may be split between two pieces, so the end waits for what follows. */
export class MaskedRecording {
  private given = ''
  private held: Frame[] = []

  constructor(private readonly mask: Mask) {}

  get hasBacklog(): boolean {
    return this.held.reduce((sum, { data }) => sum + data.length, 0) > MOST_AT_ONCE
  }

  /** What can be stored now. After a pause only the last words wait, so that a crash costs no more. */
  take(frames: readonly Frame[], isLast: boolean): Piece[] {
    const waiting = mergeFrames([...this.held, ...frames])
    const fresh = waiting.map(({ data }) => data).join('')
    let ready = fresh.length - (isLast ? 0 : frames.length > 0 ? CONTEXT : openEnd(fresh.slice(-CONTEXT)))
    if (!isLast) ready = Math.min(ready, MOST_AT_ONCE)
    if (/[\ud800-\udbff]/.test(fresh[ready - 1] ?? '') && !isLast) ready -= 1
    this.held = waiting
    if (ready <= 0) return []
    // It may stop in the middle of a secret, as an excerpt does.
    const text = `${this.given}${fresh.slice(0, ready + CONTEXT)}…`
    const spans = this.mask.spansIn(text.length, (start, end) => text.slice(start, end))
    const masked = covered(text, spans, dotted).slice(this.given.length)
    this.given = (this.given + fresh.slice(0, ready)).slice(-CONTEXT)
    this.held = []
    let from = 0
    return waiting.flatMap(({ seq, cols, rows, data }) => {
      const [start, end] = [from, (from += data.length)]
      if (end > ready) this.held.push({ seq, cols, rows, data: data.slice(Math.max(0, ready - start)) })
      return start < ready ? [{ cols, rows, data: masked.slice(start, Math.min(end, ready)) }] : []
    })
  }
}
