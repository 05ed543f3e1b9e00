import { isInline, textIn, type DocumentPreview, type Piece } from '../../domain/model/document'
import { LIMITS } from '../../domain/model/limits'
import type { Content } from './content'

/** As much of a document as a page can show at once. It ends between paragraphs, so that a secret is never cut in two before it is masked. */
export function previewOfContent({ parts, isCut = false, hasUncalculated = false }: Content): DocumentPreview {
  const room = {
    boxes: LIMITS.previewBoxes as number,
    text: LIMITS.previewCharacters as number,
    pictures: LIMITS.previewPictureBytes,
  }
  const isFull = (): boolean => room.boxes < 0 || room.text < 0

  function fitted(pieces: readonly Piece[], isCounted: boolean): Piece[] {
    return pieces.flatMap((piece): Piece[] => {
      if (!isCounted && isFull()) return []
      const isLine = typeof piece === 'string' || piece.children.every(isInline)
      if (isLine && !isCounted) room.text -= textIn([piece]).length
      room.boxes -= 1
      if (!isCounted && isFull()) return []
      if (typeof piece === 'string') return [piece]
      const { src, ...rest } = piece
      const fits = src !== undefined && src.length <= room.pictures
      if (fits) room.pictures -= src.length
      return [{ ...rest, ...(fits && { src }), children: fitted(piece.children, isCounted || isLine) }]
    })
  }

  const shown = parts.flatMap((part) => (isFull() ? [] : [{ ...part, content: fitted(part.content, false) }]))
  return { parts: shown, isCut: isCut || isFull(), hasUncalculated }
}
