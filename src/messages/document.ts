import type { DocumentPart, DocumentPreview, Unopened } from '../domain/model/document'
import { say, words } from './say'

/** Empty for the body of a Word file, which needs none. */
export function partTitle({ kind, name = '', isHidden }: DocumentPart): string {
  if (kind === 'body') return ''
  const title = say(`document.part.${kind}`, { name })
  return isHidden ? say('document.hidden', { title }) : title
}

/** How a preview differs from the file. */
export function previewNotes({ isCut, hasUncalculated }: DocumentPreview): string[] {
  return [
    ...(isCut ? [say('document.note.cut')] : []),
    ...(hasUncalculated ? [say('document.note.uncalculated')] : []),
    say('document.note.content-only'),
  ]
}

export function unopenedText({ isDamaged, cause }: Unopened): string {
  return isDamaged ? say('document.does-not-open', { cause }) : words(cause)
}
