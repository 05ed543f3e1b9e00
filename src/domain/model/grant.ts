/**
 * `script` is the start of a command that runs one of the staged scripts, and covers any plain arguments after it.
 * The others cover exactly their value: a command, a skill's name, a file, an MCP tool, or a pattern of outside paths.
 */
export const GRANT_KINDS = ['script', 'command', 'skill', 'file', 'tool', 'folder'] as const

/** Stands in a value for the attempt's workspace, whose path is new each time. */
// Not translated: it is stored.
export const WORKSPACE = '<workspace>'

/** What an agent asked leave for, in a form that can hold for later attempts. */
export interface Grant {
  readonly kind: (typeof GRANT_KINDS)[number]
  readonly value: string
}

/** A grant that the tester chose to keep for a run. One that is withdrawn stays on record. */
export interface Remembered extends Grant {
  readonly tester: string
  readonly createdAt: string
  readonly withdrawnAt: string | null
}

export const isSameGrant = (a: Grant, b: Grant): boolean => a.kind === b.kind && a.value === b.value

export function inForce(remembered: readonly Remembered[] = []): Remembered[] {
  return remembered.filter(({ withdrawnAt }) => withdrawnAt === null)
}
