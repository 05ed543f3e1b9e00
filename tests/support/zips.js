// Zips written byte by byte, so that a test can make what no honest program would.
import { crc32, deflateRawSync } from 'node:zlib'

function numbers(...fields) {
  return Buffer.concat(
    fields.map(([width, value]) => {
      const bytes = Buffer.alloc(width)
      bytes.writeUIntLE(value, 0, width)
      return bytes
    }),
  )
}

/** Each entry is `[name, content, {mode, flags, method, size, checksum}]`. With no mode, it is as Windows writes it. */
export function zipOf(entries) {
  const [files, listed] = [[], []]
  let offset = 0
  for (const [given, text = '', { mode = 0, flags = 0, method = 8, ...lies } = {}] of entries) {
    const [name, content] = [Buffer.from(given), Buffer.from(text)]
    const packed = method === 8 ? deflateRawSync(content) : content
    const { size = content.length, checksum = crc32(content) } = lies
    const shared = numbers(
      [2, 20],
      [2, flags],
      [2, method],
      [4, 0x210000],
      [4, checksum],
      [4, packed.length],
      [4, size],
    )
    const lengths = numbers([2, name.length], [2, 0])
    files.push(Buffer.concat([numbers([4, 0x04034b50]), shared, lengths, name, packed]))
    listed.push(numbers([4, 0x02014b50], [2, mode ? 0x314 : 0x14]), shared, lengths)
    listed.push(numbers([6, 0], [2, 0], [2, mode], [4, offset]), name)
    offset += files.at(-1).length
  }
  const [directory, count] = [Buffer.concat(listed), entries.length]
  const end = numbers([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, directory.length], [4, offset], [2, 0])
  return Buffer.concat([...files, directory, end])
}
