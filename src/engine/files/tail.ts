import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { LIMITS } from '../../domain/model/limits'
import { refusal } from '../../messages/problem'

function bytesOf(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.alloc(end - start)
  const file = openSync(path, 'r')
  try {
    readSync(file, bytes, { position: start })
    return bytes
  } finally {
    closeSync(file)
  }
}

/** Follows a file of lines that another process appends to. The file need not exist yet. */
export class Tail {
  private offset = 0
  private size = 0

  constructor(private readonly path: string) {}

  /** The whole lines added since the last read. */
  read(): string[] {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0
    if (size <= this.size) return []
    if (size - this.offset > LIMITS.unreadBytes) {
      throw refusal('text-file.output-too-large', { limit: LIMITS.unreadBytes / 1024 ** 2 })
    }
    this.size = size
    const bytes = bytesOf(this.path, this.offset, size)
    const end = bytes.lastIndexOf('\n') + 1
    this.offset += end
    return bytes.toString('utf8', 0, end).split('\n').filter(Boolean)
  }
}

/** The end of a file of any size, as text. */
export function endOf(path: string, bytes: number): string {
  const { size } = statSync(path)
  return bytesOf(path, Math.max(0, size - bytes), size).toString()
}
