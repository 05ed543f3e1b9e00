import type { Wording } from './phrase'

/** Something that a skill needs of this machine, or an address that it names. */
export interface Requirement {
  readonly kind: 'program' | 'python-package' | 'node-package' | 'variable' | 'mcp-server' | 'address'
  readonly name: string
  /** A version range, or empty for any. */
  readonly range: string
  readonly optional: boolean
  /** Where it is declared. */
  readonly file: string
}

export interface RequirementResult extends Requirement {
  readonly status: 'met' | 'missing' | 'unknown'
  readonly detail: Wording
}

export function isUnmet({ status, optional }: RequirementResult): boolean {
  return status === 'missing' && !optional
}
