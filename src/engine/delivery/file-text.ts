import type { Reading } from '../../domain/judge/expectations/reading'
import { contains } from '../../domain/judge/expectations/text'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import { openInside } from './collect'

/** Small, so that the strings made while searching it are collected quickly. */
const PIECE_BYTES = 16 * 1024
/** For the excerpt beside a match. */
const CONTEXT = 40
/** What the next piece could still add an accent to. */
const LAST_LETTER = /\P{M}\p{M}{0,30}$/u

/** A damaged document fails. Any other file that cannot be read is not measured. */
export class Unreadable extends Error {
  constructor(
    readonly reason: Wording,
    readonly result: 'fail' | 'not-measured' = 'not-measured',
  ) {
    super()
  }
}

/** A file's text, a piece at a time. Throws if it is not text, or not a plain file in the workspace. */
export async function* piecesOf(workspace: string, path: string): AsyncGenerator<string> {
  const file = await openInside(workspace, path)
  if (!file) throw new Unreadable(phrase('delivered.unopened'))
  try {
    const buffer = Buffer.alloc(PIECE_BYTES)
    let decoder: InstanceType<typeof TextDecoder> | undefined
    for (let isLast = false; !isLast;) {
      const bytes = buffer.subarray(0, (await file.read(buffer, 0, PIECE_BYTES)).bytesRead)
      isLast = bytes.length === 0
      // PowerShell's `>` writes UTF-16, with a mark.
      decoder ??= new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8', { fatal: true })
      let text = '\0'
      try {
        text = decoder.decode(bytes, { stream: !isLast })
      } catch {
        // It is refused below, as binary data is.
      }
      if (text.includes('\0')) throw new Unreadable(phrase('delivered.not-text'))
      yield text
    }
  } finally {
    await file.close()
  }
}

/** The end of a text that has so many characters beside white space, which is shortened to what a search tells apart. */
function tailOf(text: string, letters: number): string {
  let start = text.length
  for (let left = letters; start > 0 && left > 0;) if (/\S/.test(text.charAt(--start))) left--
  return text.slice(start).replace(/\s{8,}/g, (space) => '\n'.repeat(Math.min(2, space.split('\n').length - 1)) || ' ')
}

/** As `contains`, with no more than a piece of the text in memory. */
export async function containsInPieces(wanted: string, pieces: AsyncIterable<string>): Promise<Reading> {
  const overlap = wanted.normalize('NFD').length + CONTEXT
  let text = ''
  for await (const piece of pieces) {
    text = tailOf(text, overlap) + piece
    const held = LAST_LETTER.exec(text.slice(-CONTEXT))?.[0].length ?? 0
    const reading = contains(wanted, text.slice(0, text.length - held))
    if (reading.result === 'pass') return reading
  }
  return contains(wanted, text)
}
