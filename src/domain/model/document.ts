import type { Wording } from './phrase'

const KINDS = {
  word: /\.do[ct][xm]$/i,
  excel: /\.xl[st][xm]$/i,
  powerpoint: /\.p(pt|ps|ot)[xm]$/i,
  pdf: /\.pdf$/i,
}
export type DocumentKind = keyof typeof KINDS

export const OFFICE_FILE = new RegExp(
  [KINDS.word, KINDS.excel, KINDS.powerpoint].map(({ source }) => source).join('|'),
  'i',
)

export function documentKindOf(path: string): DocumentKind | undefined {
  return (Object.keys(KINDS) as DocumentKind[]).find((kind) => KINDS[kind].test(path))
}

/** All that a document can become in a page. None of these links, runs or fetches anything. */
export const TAGS = [
  ...['p', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'ul', 'ol', 'li', 'table', 'tbody', 'tr', 'th', 'td'],
  ...['strong', 'em', 's', 'sup', 'sub', 'img'],
] as const

export interface Box {
  readonly tag: (typeof TAGS)[number]
  readonly children: readonly Piece[]
  readonly colSpan?: number
  readonly rowSpan?: number
  readonly className?: 'number' | 'formula'
  /** A picture's `data:` address. Without one, the picture is only mentioned. */
  readonly src?: string
}
export type Piece = Box | string

export interface DocumentPart {
  readonly kind: 'body' | 'header' | 'footer' | 'comments' | 'sheet' | 'slide' | 'notes' | 'chart' | 'drawing'
  /** A sheet's name, or a slide's number. */
  readonly name?: string
  readonly isHidden?: boolean
  readonly content: readonly Piece[]
}

export interface DocumentPreview {
  readonly parts: readonly DocumentPart[]
  /** The document has more than this. */
  readonly isCut: boolean
  readonly hasUncalculated: boolean
}

/** Why a document was not read. Only damage is the fault of whoever made it. */
export interface Unopened {
  readonly isDamaged: boolean
  readonly cause: Wording
}

const INLINE: readonly Box['tag'][] = ['strong', 'em', 's', 'sup', 'sub', 'img']

export const isInline = (piece: Piece): boolean => typeof piece === 'string' || INLINE.includes(piece.tag)

/** Runs join with nothing between them. Blocks end in a blank line, since a search reads across a single break in Chinese. */
export function textIn(pieces: readonly Piece[]): string {
  return pieces
    .map((piece) => (typeof piece === 'string' ? piece : textIn(piece.children) + (isInline(piece) ? '' : '\n\n')))
    .join('')
}
