import { setImmediate as pause } from 'node:timers/promises'
import type { Collected } from '../delivery/collect'
import { hashOf } from '../files/hash'
import { maskedContent } from './content'
import { keptApart, type Mask } from './mask'

export function withMaskedNames<File extends { readonly path: string }>(mask: Mask, files: readonly File[]): File[] {
  const before = files.map(({ path }) => path)
  const after = keptApart(
    before,
    before.map((path) => mask.text(path)),
  )
  return files.map((file, index) => ({ ...file, path: after[index] ?? file.path }))
}

/** What to store of an attempt's files. Terminals get their turn between two of them. */
export async function maskedFiles(mask: Mask, files: readonly Collected[]): Promise<Collected[]> {
  const masked: Collected[] = []
  for (const file of files) {
    const content = file.content && maskedContent(mask, file.content)
    masked.push(content && content !== file.content ? { ...file, content, hash: hashOf(content) } : file)
    await pause()
  }
  return withMaskedNames(mask, masked)
}
