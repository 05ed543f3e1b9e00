import type { DocumentPart, Unopened } from '../../domain/model/document'
import type { Wording } from '../../domain/model/phrase'

/** Something in a document that could not be read, and so may have the text that a search did not find. */
export interface Gap {
  readonly cause: Wording
  /** `numbers` can hide only a number, and `formulas` only a formula. */
  readonly hides: 'anything' | 'numbers' | 'formulas'
}

/** What a search of a document needs. */
export interface DocumentText {
  /** The first is the text as it shows. The others spell parts of it in another way, such as numbers with no format. */
  readonly texts: readonly string[]
  /** Kept apart, or `=IF(A1>0,"Profit","Loss")` would pass for both words. */
  readonly formulas?: string
  readonly gaps: readonly Gap[]
  readonly isBlank: boolean
}

/** What the reader of a format gives. */
export interface Content extends DocumentText {
  readonly parts: readonly DocumentPart[]
  readonly isCut?: boolean
  readonly hasUncalculated?: boolean
}

export class NotOpened extends Error {
  constructor(readonly unopened: Unopened) {
    super()
  }
}

export const damaged = (cause: Wording): NotOpened => new NotOpened({ isDamaged: true, cause })
export const unread = (cause: Wording): NotOpened => new NotOpened({ isDamaged: false, cause })
