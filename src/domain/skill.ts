import type { Case, CaseProblem } from './case'
import type { Problem } from './problem'

export type Severity = 'error' | 'warning' | 'note'

export interface Finding extends Problem {
  readonly rule: string
  readonly severity: Severity
  readonly file: string
  readonly line: number
  /** The source line that the finding is about. */
  readonly excerpt: string
}

/** A skill's content at one moment. The three parts are hashes, so that a change can be told from its kind. */
export interface Revision {
  readonly id: string
  readonly version: string | null
  readonly triggering: string
  readonly instructions: string
  readonly files: string
}

/** The skill that is open, as it stands on disk now. */
export interface OpenSkill {
  readonly folder: string
  readonly name: string
  readonly description: string | null
  readonly trusted: boolean
  readonly findings: readonly Finding[]
  readonly cases: readonly Case[]
  readonly caseProblems: readonly CaseProblem[]
  /** Null when the skill cannot be read or copied now; `problem` then says why. */
  readonly revision: Revision | null
  readonly problem: Problem | null
}

export function shortRevision(id: string): string {
  return id.slice(0, 6)
}

export function revisionLabel({ id, version }: Revision): string {
  return version ? `${version} · ${shortRevision(id)}` : shortRevision(id)
}

export function countBySeverity(findings: readonly Finding[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, note: 0 }
  for (const { severity } of findings) counts[severity] += 1
  return counts
}
