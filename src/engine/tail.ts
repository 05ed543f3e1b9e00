import { closeSync, openSync, readSync, statSync } from 'node:fs'

/** Follows a file of lines that another process appends to. The file need not exist yet. */
export class Tail {
  private offset = 0

  constructor(private readonly path: string) {}

  /** The whole lines added since the last read. */
  read(): string[] {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0
    if (size <= this.offset) return []
    const bytes = Buffer.alloc(size - this.offset)
    const file = openSync(this.path, 'r')
    try {
      readSync(file, bytes, { position: this.offset })
    } finally {
      closeSync(file)
    }
    const end = bytes.lastIndexOf('\n') + 1
    this.offset += end
    return bytes.toString('utf8', 0, end).split('\n').filter(Boolean)
  }
}
