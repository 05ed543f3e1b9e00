import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { LIMITS, megabytes } from '../domain/limits'
import { messageOf, Refusal } from '../domain/problem'

/** Null when the bytes are not UTF-8. */
export function decode(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return null
  }
}

export function unreadable(name: string, error: unknown): Refusal {
  return new Refusal(`${name} cannot be read: ${messageOf(error)}.`, 'Check that it exists and that you may read it.')
}

/** A user's text file, with LF line ends. */
export async function readText(path: string): Promise<string> {
  const name = basename(path)
  const refuse = (error: unknown): never => {
    throw unreadable(name, error)
  }
  const stats = await stat(path).catch(refuse)
  if (!stats.isFile()) throw new Refusal(`${name} is not a file.`, 'Replace it with a text file.')
  if (stats.size > LIMITS.textFileBytes) {
    throw new Refusal(`${name} is larger than ${megabytes(LIMITS.textFileBytes)}.`, 'Split it, or move its bulk out.')
  }
  const text = decode(await readFile(path).catch(refuse))
  if (text === null || text.includes('\0')) {
    throw new Refusal(`${name} is not UTF-8 text.`, 'Save it again with the encoding set to UTF-8.')
  }
  return text.replace(/\r\n?/g, '\n')
}
