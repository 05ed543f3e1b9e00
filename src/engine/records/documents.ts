import { previewOf, shownFiles } from '../../domain/model/deliverables'
import {
  documentKindOf,
  isInline,
  textIn,
  type DocumentPreview,
  type Piece,
  type Unopened,
} from '../../domain/model/document'
import { LIMITS } from '../../domain/model/limits'
import { previewDocument } from '../documents'
import type { Bundle } from '../store/bundle'
import type { RecordMask } from './mask'

/** By `documentKey`. */
export type Documents = ReadonlyMap<string, DocumentPreview | Unopened>

export const documentKey = (path: string, hash: string | null): string => `${documentKindOf(path)} ${hash}`

/** Masking the file misses a secret that is split over runs, which a preview joins. */
function masked(pieces: readonly Piece[], mask: RecordMask): readonly Piece[] {
  const line = textIn(pieces.filter(isInline))
  const safe = mask.all(line)
  const kept = safe === line ? pieces : [safe, ...pieces.filter((piece) => !isInline(piece))]
  return kept.map((piece) =>
    typeof piece === 'string' || isInline(piece) ? piece : { ...piece, children: masked(piece.children, mask) },
  )
}

/** The previews of a record's Office files. They are read beforehand, since a record is written in one go. */
export async function documentsOf({ kept, blobs }: Bundle, mask: RecordMask | null): Promise<Documents> {
  const documents = new Map<string, DocumentPreview | Unopened>()
  const ends = Date.now() + LIMITS.recordDocumentsSeconds * 1000
  for (const { path, hash } of Object.values(kept).flatMap(({ files }) => shownFiles(files))) {
    const [kind, content, key] = [documentKindOf(path), blobs.get(hash ?? ''), documentKey(path, hash)]
    if (!kind || !content || previewOf(path) !== 'office' || documents.has(key) || Date.now() > ends) continue
    const preview = await previewDocument(kind, content)
    if (!mask || 'cause' in preview) documents.set(key, mask?.all(preview) ?? preview)
    else {
      const parts = preview.parts.map(({ content, ...part }) => ({ ...mask.all(part), content: masked(content, mask) }))
      documents.set(key, { ...preview, parts })
    }
  }
  return documents
}
