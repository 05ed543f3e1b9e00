import { previewOf, shownFiles, type Deliverable } from '../../domain/model/deliverables'
import type { Db } from '../store/database'
import { loadBlob } from '../store/revisions'
import { asText } from '../files/text'

/** A kept file's text. Null for an image or the like, but an SVG is text. */
export function textOf(db: Db, { path, hash }: Deliverable): string | null {
  if (['video', 'audio', 'pdf'].includes(previewOf(path))) return null
  const content = loadBlob(db, hash ?? '')
  return asText(content)
}

/** What the agent itself made, with the likeliest result first. */
export function madeFiles(files: readonly Deliverable[]): Deliverable[] {
  return shownFiles(files).filter(({ kind }) => kind !== 'screenshot')
}
