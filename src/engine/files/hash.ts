import { createHash, hash } from 'node:crypto'

export function hashOf(content: string | Uint8Array): string {
  return hash('sha256', content)
}

export function hashOfParts(parts: Iterable<string | Uint8Array>): string {
  const whole = createHash('sha256')
  for (const part of parts) whole.update(part)
  return whole.digest('hex')
}

/** Of a text file with CRLF, the hash that it has with LF: git's `autocrlf` gives one file both. Null for any other. */
export function lfHashOf(content: Buffer | undefined): string | null {
  if (!content || content.includes(0) || !content.includes('\r\n')) return null
  return hashOf(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'))
}
