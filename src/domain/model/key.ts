import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'

/** A short, lasting name for plain data. It is stored, and shows nothing of what it names. */
export function keyOf(...values: unknown[]): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(values)))).slice(0, 16)
}
