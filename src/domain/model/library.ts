import type { Wording } from './phrase'
import type { Severity } from './skill'

export interface LibraryRow {
  readonly folder: string
  /** From the library's root. */
  readonly path: string
  /** Null until the skill has been checked. */
  readonly checked: {
    readonly name: string
    readonly description: string
    readonly counts: Readonly<Record<Severity, number>>
    /** The message of its most serious error or warning. Empty if it has none. */
    readonly worst: Wording
    readonly cases: number
    readonly scripts: number
  } | null
}

export interface Library {
  readonly folder: string
  readonly isChecking: boolean
  /** The rows are those of the last time that it was open, until every skill has been checked again. */
  readonly isRecalled: boolean
  readonly rows: readonly LibraryRow[]
}
