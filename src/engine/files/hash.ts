import { createHash, hash } from 'node:crypto'

export function hashOf(content: string | Uint8Array): string {
  return hash('sha256', content)
}

export function hashOfParts(parts: Iterable<string | Uint8Array>): string {
  const whole = createHash('sha256')
  for (const part of parts) whole.update(part)
  return whole.digest('hex')
}
