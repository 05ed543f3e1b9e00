import type { DocumentPreview, Piece, Unopened } from '../../../../domain/model/document'
import { partTitle, previewNotes, unopenedText } from '../../../../messages/document'
import { say } from '../../../../messages/say'
import { markup, type Markup } from '../../markup'

function shown(piece: Piece): Markup | string {
  if (typeof piece === 'string') return piece
  const { tag, children, src, colSpan = 1, rowSpan = 1, className } = piece
  if (tag === 'img') return src ? markup`<img alt="${say('document.picture')}" src="${src}">` : say('document.picture')
  const spans = colSpan * rowSpan > 1 && markup` colspan="${colSpan}" rowspan="${rowSpan}"`
  // Not translated: it is markup.
  return markup`<${tag}${spans}${className && markup` class="${className}"`}>${children.map(shown)}</${tag}>`
}

/** The content of a Word, Excel or PowerPoint file. */
export function office(preview: DocumentPreview | Unopened): Markup {
  if ('cause' in preview) return markup`<p class="notice">${unopenedText(preview)}</p>`
  const parts = preview.parts.map(
    (part) =>
      markup`${part.kind !== 'body' && markup`<p class="muted">${partTitle(part)}</p>`}<div class="prose">${part.content.map(shown)}</div>`,
  )
  return markup`<div class="office">${parts}</div>${previewNotes(preview).map((note) => markup`<p class="muted">${note}</p>`)}`
}
