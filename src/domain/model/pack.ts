import type { Finding, Omitted, Revision } from './skill'

export const ZIP_ENDINGS = ['zip', 'skill']
export const ZIP_NAME = /\.(zip|skill)$/i

/** A skill's zip, and what the checks made of it once it was unpacked again. */
export interface Pack {
  readonly name: string
  readonly revision: Revision | null
  /** Null when an error among the findings refuses the pack. */
  readonly zip: { readonly bytes: number; readonly sha256: string } | null
  /** By path from the skill's root. */
  readonly files: readonly string[]
  readonly leftOut: readonly Omitted[]
  readonly findings: readonly Finding[]
}

/** A folder that the app unpacked from a zip. */
export interface ZipCopy {
  readonly zip: string
  readonly folder: string
  /** An earlier copy of the same zip, which the user has changed. */
  readonly edited: string | null
}
