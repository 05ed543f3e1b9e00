import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { isDamage, messageOf } from '../../domain/model/problem'
import { causeOf, refusal, Refusal } from '../../messages/problem'

const UTF8 = new TextDecoder('utf-8', { fatal: true })

/** Null when the bytes are not UTF-8. */
export function decode(bytes: Uint8Array): string | null {
  try {
    return UTF8.decode(bytes)
  } catch {
    return null
  }
}

/** Null for a binary file, even one that happens to be valid UTF-8. */
export function asText(bytes: Uint8Array | null | undefined): string | null {
  return bytes && !bytes.includes(0) ? decode(bytes) : null
}

export function unreadable(name: string, error: unknown): Refusal {
  return refusal('text-file.unreadable', { name, cause: causeOf(error) })
}

/** Does the work, and gives a failure of the file system its file's name and a remedy. */
export function reading<Result>(name: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw unreadable(name, error)
  }
}

export function assertReadable(path: string, limit: number): void {
  const name = basename(path)
  const stats = reading(name, () => statSync(path))
  if (!stats.isFile()) throw refusal('text-file.not-a-file', { name })
  if (stats.size > limit) {
    throw refusal('text-file.too-large', { name, limit: Math.round(limit / 1024 ** 2) })
  }
}

export function readBytes(path: string, limit: number = LIMITS.textFileBytes): Buffer {
  assertReadable(path, limit)
  return reading(basename(path), () => readFileSync(path))
}

/** A user's text file, with LF line ends. */
export function readText(path: string, bytes = readBytes(path)): string {
  const text = asText(bytes)
  if (text === null) {
    throw refusal('text-file.not-utf8', { name: basename(path) })
  }
  return text.replace(/\r\n?/g, '\n')
}

function writeParts(path: string, parts: Iterable<string | Uint8Array>): void {
  const file = openSync(path, 'w')
  try {
    for (const part of parts) writeFileSync(file, part)
  } finally {
    closeSync(file)
  }
}

/** The system's own message gives a code, and names the temporary file, which the user never chose. */
function unwritable(path: string, error: unknown): Refusal {
  const { code = '', syscall } = error as NodeJS.ErrnoException
  const values = { name: basename(path), folder: dirname(path) }
  if (/^(ENOTDIR|EEXIST)$/.test(code)) return refusal('text-file.no-folder', values)
  if (/^(ENOSPC|EDQUOT)$/.test(code)) return refusal('text-file.disk-full', values)
  // Windows does not let a file be replaced while Excel, say, has it open.
  if (code === 'EBUSY' || (code === 'EPERM' && syscall === 'rename' && process.platform === 'win32'))
    return refusal('text-file.in-use', values)
  if (/^(EACCES|EPERM|EROFS)$/.test(code)) return refusal('text-file.read-only', values)
  return refusal('text-file.not-saved', { ...values, cause: messageOf(error) })
}

/** Writes all of the file or none of it, so that a full disk cannot leave half of a user's file. */
export function replaceFile(path: string, content: string | Uint8Array | Generator<Uint8Array>): void {
  const target = existsSync(path) ? realpathSync(path) : path
  const staged = join(dirname(target), `.${basename(target)}.${process.pid}~`)
  try {
    mkdirSync(dirname(target), { recursive: true })
    if (existsSync(target)) accessSync(target, constants.W_OK)
    writeParts(staged, typeof content === 'string' || content instanceof Uint8Array ? [content] : content)
    if (existsSync(target)) chmodSync(staged, statSync(target).mode)
    renameSync(staged, target)
  } catch (error) {
    if (existsSync(staged)) rmSync(staged)
    if (error instanceof Refusal || isDamage(error)) throw error
    throw unwritable(path, error)
  }
}

/** Writes a user's file back with its byte-order mark, and with the end that each line had. */
export function rewriteText(path: string, text: string): void {
  const before = existsSync(path) ? readFileSync(path, 'utf8') : ''
  const mark = before.startsWith('\ufeff') ? '\ufeff' : ''
  const ends = new Map<string, string[]>()
  for (const [, line = '', end = ''] of before.slice(mark.length).matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    if (!ends.get(line)?.push(end)) ends.set(line, [end])
  }
  const usual = /\r\n?|\n/.exec(before)?.[0] ?? '\n'
  const lines = text.split('\n')
  const endOf = (line: string, index: number): string =>
    index === lines.length - 1 ? '' : ends.get(line)?.shift() || usual
  replaceFile(path, mark + lines.map((line, index) => line + endOf(line, index)).join(''))
}

export function lineAt(text: string, index: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++
  return line
}
