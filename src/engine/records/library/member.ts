import type { Problem } from '../../../domain/model/problem'
import type { Readiness } from '../../../messages/library'
import type { Source } from '../source'

/** A skill, as a library's record names it. */
export interface Listed {
  readonly name: string
  /** From the library's root. */
  readonly path: string
  /** Its name, or its path if another has that name too. */
  readonly label: string
}

/** It has a `part`, or an `error` that says why not. */
export interface Member<Part> extends Listed {
  readonly part?: Part
  readonly error?: Problem
  /** Absent in a record of chosen runs. */
  readonly standing?: { readonly version: string; readonly readiness: Readiness; readonly label: string }
}

/** What each format's file in this folder exports. A part is made of each skill in turn, so that their sources need not be held. */
export interface LibraryFormat<Part> {
  partOf(source: Source, listed: Listed, count: number): Part
  join(name: string, members: readonly Member<Part>[]): string | Generator<Buffer>
}
