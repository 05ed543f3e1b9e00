// Its Node build declares a `require` that clashes with the bundle's.
import { unzipSync, zipSync } from 'fflate/browser'
import { isUtf8 } from 'node:buffer'
import { gunzipSync, gzipSync } from 'node:zlib'
import { LIMITS } from '../../domain/model/limits'
import type { Mask } from './mask'
import { maskedRuns } from './runs'

/** Pictures, sound, video and fonts. They are large, hold no text to be found, and break if a byte changes. */
const MEDIA = /^(\x89PNG|\xff\xd8\xff|GIF8|RIFF|OggS|ID3|fLaC|wOF[F2]|.E\xdf\xa3|....ftyp)/s
/** A shorter value turns up by chance in a binary file. */
const SHORTEST_IN_BINARY = 6
const STAR = 0x2a
const MOST_NESTED = 2

function inZip(mask: Mask, content: Buffer, depth: number): Buffer {
  let room: number = LIMITS.producedBytes
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    // Not translated: `maskedContent` catches it.
    if ((room -= originalSize) < 0) throw new RangeError('The archive is too large to open.')
    return true
  }
  const before = Object.entries(unzipSync(content, { filter })).map(
    ([name, bytes]) => [name, Buffer.from(bytes)] as const,
  )
  const after = before.map(([name, bytes]) => [mask.text(name), maskedContent(mask, bytes, depth + 1)] as const)
  const isSame = after.every(([name, bytes], index) => name === before[index]?.[0] && bytes === before[index][1])
  return isSame ? content : Buffer.from(zipSync(Object.fromEntries(after), { mtime: '2000-01-01T12:00' }))
}

function inGzip(mask: Mask, content: Buffer, depth: number): Buffer {
  const before = gunzipSync(content, { maxOutputLength: LIMITS.producedBytes })
  const after = maskedContent(mask, before, depth + 1)
  return after === before ? content : gzipSync(after)
}

/** Other encodings, and formats that count their bytes, keep their length. */
function inBytes(mask: Mask, content: Buffer): Buffer {
  const spans = mask
    .spansIn(content.length, (start, end) => content.toString('latin1', start, end))
    .filter(([start, end]) => end - start >= SHORTEST_IN_BINARY || !content.includes(0))
  if (spans.length === 0) return content
  const masked = Buffer.from(content)
  for (const [start, end] of spans) for (let at = start; at < end; at++) if ((masked[at] ?? 0) > 0x20) masked[at] = STAR
  return masked
}

function inText(mask: Mask, content: Buffer, isPacked: boolean): Buffer {
  const text = content.toString()
  const masked = mask.text(isPacked ? maskedRuns(mask, text) : text)
  return masked === text ? content : Buffer.from(masked)
}

/** A file with its secrets masked: the same buffer, if it has none. Office documents are zip archives. */
export function maskedContent(mask: Mask, content: Buffer, depth = 0): Buffer {
  const start = content.toString('latin1', 0, 8)
  if (!content.includes(0) && !start.startsWith('%PDF') && isUtf8(content)) return inText(mask, content, depth > 0)
  if (MEDIA.test(start)) return content
  const unpack = /^PK\p{Cc}{2}/u.test(start) ? inZip : /^\p{Cc}\x8b/u.test(start) ? inGzip : null
  try {
    if (unpack && depth < MOST_NESTED) return unpack(mask, content, depth)
  } catch {
    // It is damaged, encrypted or too large. What it holds unpacked can still be found.
  }
  return inBytes(mask, content)
}
