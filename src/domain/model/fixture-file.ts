export interface FixtureFile {
  /** Its place in the workspace. */
  readonly name: string
  /** Its path from the skill's root. */
  readonly from: string
  readonly hash: string
  /** For a text file with CRLF line ends: the hash that it would have with LF. */
  readonly lfHash?: string
  readonly executable?: boolean
}

/** Files as a key names them: the same in every checkout. */
export function namedAnywhere(files: readonly FixtureFile[]): string[][] {
  return files.map(({ name, hash, lfHash }) => [name, lfHash ?? hash])
}
