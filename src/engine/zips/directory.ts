// fflate's reader gives neither an entry's mode nor its flags, and checks neither its size nor its checksum.
import { crc32, inflateRawSync } from 'node:zlib'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { refusal, type Refusal } from '../../messages/problem'

/** What a zip says of one of its files. */
export interface Listed {
  readonly name: Buffer
  readonly isUtf8: boolean
  /** As its own header must repeat it. */
  readonly written: Buffer
  /** A Unix mode, or 0. */
  readonly mode: number
  readonly flags: number
  readonly method: number
  readonly checksum: number
  readonly size: number
  readonly packedSize: number
  readonly offset: number
}

const SIGNATURES = { local: 0x04034b50, listed: 0x02014b50, end64: 0x06064b50, locator64: 0x07064b50 }
const END = Buffer.from('PK\x05\x06', 'latin1')
const FLAGS = { encrypted: 0x1, utf8: 0x800 }
const METHODS = { stored: 0, deflated: 8 }
const EXTRAS = { zip64: 0x1, unicodeName: 0x7075 }
/** In place of a number that is in the zip64 field. */
const OVERFLOW = 0xffffffff

const cutShort = (zip: string): Refusal => refusal('zip.damaged', { zip })

function extrasOf(bytes: Buffer): Map<number, Buffer> {
  const extras = new Map<number, Buffer>()
  for (let at = 0; at + 4 <= bytes.length; at += 4 + bytes.readUInt16LE(at + 2))
    extras.set(bytes.readUInt16LE(at), bytes.subarray(at + 4, at + 4 + bytes.readUInt16LE(at + 2)))
  return extras
}

function listedAt(bytes: Buffer, at: number): [entry: Listed, next: number] {
  const nameEnd = at + 46 + bytes.readUInt16LE(at + 28)
  const extrasEnd = nameEnd + bytes.readUInt16LE(at + 30)
  const extras = extrasOf(bytes.subarray(nameEnd, extrasEnd))
  let wide = 0
  const [size = 0, packedSize = 0, offset = 0] = [24, 20, 42].map((field) => {
    const value = bytes.readUInt32LE(at + field)
    return value === OVERFLOW ? Number(extras.get(EXTRAS.zip64)?.readBigUInt64LE(8 * wide++) ?? value) : value
  })
  const [flags, written] = [bytes.readUInt16LE(at + 8), bytes.subarray(at + 46, nameEnd)]
  const field = extras.get(EXTRAS.unicodeName)
  const unicode = field && field.length > 5 && field.readUInt32LE(1) === crc32(written) ? field.subarray(5) : null
  const entry = {
    ...{ size, packedSize, offset, flags, written, name: unicode ?? written },
    isUtf8: unicode !== null || (flags & FLAGS.utf8) > 0,
    mode: bytes.readUInt16LE(at + 40),
    method: bytes.readUInt16LE(at + 10),
    checksum: bytes.readUInt32LE(at + 16),
  }
  return [entry, extrasEnd + bytes.readUInt16LE(at + 32)]
}

function directoryOf(bytes: Buffer, zip: string): { readonly count: number; readonly start: number } {
  const end = bytes.lastIndexOf(END, -22)
  if (end < 0) throw bytes.toString('latin1', 0, 2) === 'PK' ? cutShort(zip) : refusal('zip.not-a-zip', { zip })
  if (end < 20 || bytes.readUInt32LE(end - 20) !== SIGNATURES.locator64)
    return { count: bytes.readUInt16LE(end + 10), start: bytes.readUInt32LE(end + 16) }
  const at = Number(bytes.readBigUInt64LE(end - 12))
  if (bytes.readUInt32LE(at) !== SIGNATURES.end64) throw cutShort(zip)
  return { count: Number(bytes.readBigUInt64LE(at + 32)), start: Number(bytes.readBigUInt64LE(at + 48)) }
}

export const tooManyEntries = (zip: string): Refusal => refusal('zip.too-many-files', { zip, limit: LIMITS.zipEntries })

/** Refuses a zip that is past a limit by its own account. `zip` names it in messages. */
export function listZip(bytes: Buffer, zip: string): Listed[] {
  const entries: Listed[] = []
  try {
    const { count, start } = directoryOf(bytes, zip)
    if (count > LIMITS.zipEntries) throw tooManyEntries(zip)
    let at = start
    while (entries.length < count) {
      if (bytes.readUInt32LE(at) !== SIGNATURES.listed) throw cutShort(zip)
      const [entry, next] = listedAt(bytes, at)
      entries.push(entry)
      at = next
    }
    // Another program might go on past a count that is too low, and unpack files that were never checked.
    if (bytes.readUInt32LE(at) === SIGNATURES.listed) throw cutShort(zip)
  } catch (error) {
    // An offset that leads past the end of the file.
    throw error instanceof RangeError ? cutShort(zip) : error
  }
  const total = (key: 'size' | 'packedSize'): number => entries.reduce((sum, entry) => sum + entry[key], 0)
  if (entries.some(({ flags }) => flags & FLAGS.encrypted)) throw refusal('zip.encrypted', { zip })
  if (total('size') > LIMITS.zipBytes) throw refusal('zip.too-large', { zip, limit: inMegabytes(LIMITS.zipBytes) })
  // Entries that share their bytes could take any time to inflate.
  if (total('packedSize') > bytes.length) throw cutShort(zip)
  return entries
}

/** It never takes more memory than the entry declares. */
export function contentOf(bytes: Buffer, entry: Listed, names: Record<'zip' | 'file', string>): Buffer {
  const { offset, method, size, packedSize, checksum } = entry
  if (!Object.values(METHODS).includes(method)) throw refusal('zip.other-method', names)
  try {
    const nameEnd = offset + 30 + bytes.readUInt16LE(offset + 26)
    const start = nameEnd + bytes.readUInt16LE(offset + 28)
    const packed = bytes.subarray(start, start + packedSize)
    const isStored = method === METHODS.stored || packedSize === 0
    const content = isStored ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 })
    const isSame =
      bytes.readUInt32LE(offset) === SIGNATURES.local && entry.written.equals(bytes.subarray(offset + 30, nameEnd))
    if (isSame && content.length === size && crc32(content) === checksum) return content
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw refusal('zip.wrong-size', names)
  }
  throw refusal('zip.damaged-file', names)
}
