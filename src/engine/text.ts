import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { LIMITS, megabytes } from '../domain/limits'
import { messageOf, Refusal } from '../domain/problem'

const UTF8 = new TextDecoder('utf-8', { fatal: true })

/** Null when the bytes are not UTF-8. */
export function decode(bytes: Uint8Array): string | null {
  try {
    return UTF8.decode(bytes)
  } catch {
    return null
  }
}

export function unreadable(name: string, error: unknown): Refusal {
  return new Refusal(`${name} cannot be read: ${messageOf(error)}.`, 'Check that it exists and that you may read it.')
}

/** Does the work, and gives a failure of the file system its file's name and a remedy. */
export function reading<Result>(name: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw unreadable(name, error)
  }
}

export function readBytes(path: string): Buffer {
  const name = basename(path)
  const stats = reading(name, () => statSync(path))
  if (!stats.isFile()) throw new Refusal(`${name} is not a file.`, 'Replace it with a text file.')
  if (stats.size > LIMITS.textFileBytes) {
    throw new Refusal(`${name} is larger than ${megabytes(LIMITS.textFileBytes)}.`, 'Split it, or move its bulk out.')
  }
  return reading(name, () => readFileSync(path))
}

/** A user's text file, with LF line ends. */
export function readText(path: string, bytes = readBytes(path)): string {
  const text = decode(bytes)
  if (text === null || text.includes('\0')) {
    throw new Refusal(`${basename(path)} is not UTF-8 text.`, 'Save it again with the encoding set to UTF-8.')
  }
  return text.replace(/\r\n?/g, '\n')
}

/** Writes a user's file back with the byte-order mark and line ends that it had. */
export function rewriteText(path: string, text: string): void {
  try {
    const before = existsSync(path) ? readFileSync(path, 'utf8') : ''
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(
      path,
      (before.startsWith('\ufeff') ? '\ufeff' : '') + text.replaceAll('\n', /\r\n?/.exec(before)?.[0] ?? '\n'),
    )
  } catch (error) {
    throw new Refusal(`${basename(path)} could not be saved: ${messageOf(error)}.`, 'Make the skill folder writable.')
  }
}

export function lineAt(text: string, index: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++
  return line
}
