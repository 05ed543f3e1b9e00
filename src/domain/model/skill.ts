import type { Case, CaseProblem } from './case'
import type { Loading } from './loading'
import type { Admission } from './place'
import type { Problem } from './problem'
import type { Rubric } from './rubric'
import type { DeclaredTarget } from './target'
import type { Wording } from './phrase'
import type { Workspace } from './workspace'

export const SEVERITIES = ['error', 'warning', 'note'] as const
export type Severity = (typeof SEVERITIES)[number]

/** Lines that take the place of others. `line` is the first of `before`, or the one that `after` goes above. */
export interface LineEdit {
  readonly line: number
  readonly before: readonly string[]
  readonly after: readonly string[]
}

/** A change to a finding's file that is sure to be right. `before` and `after` are its preview. */
export interface Fix {
  /** A hash of the change and of the file's content, so it stops matching when the file changes. */
  readonly id: string
  readonly kind: 'quote' | 'edit' | 'drop-bom' | 'lf' | 'execute-bit' | 'rename'
  readonly label: Wording
  readonly before: string
  readonly after: string
  /** In the order of the file. None for a change to the file as a whole. */
  readonly edits: readonly LineEdit[]
}

export interface Finding extends Problem {
  readonly rule: string
  readonly severity: Severity
  readonly file: string
  readonly line: number
  /** The source line that the finding is about, with any secret masked. */
  readonly excerpt: string
  readonly fix?: Fix | undefined
}

export type Fixable = Finding & { readonly fix: Fix }

export function isFixable(finding: Finding): finding is Fixable {
  return finding.fix !== undefined
}

/** A skill's content at one moment. The three parts are hashes, so that a change can be told from its kind. */
export interface Revision {
  readonly id: string
  readonly version: string | null
  readonly triggering: string
  readonly instructions: string
  readonly files: string
}

/** Why a file in a skill's folder is no part of the skill. */
export const OMISSIONS = [
  'private',
  'cases',
  'fixture',
  'checker',
  'mock',
  'tests',
  'export',
  'reports',
  'changelog',
  'settings',
  'packages',
  'litter',
] as const
export type Omission = (typeof OMISSIONS)[number]

export interface Omitted {
  /** A folder's ends in a slash. */
  readonly path: string
  readonly reason: Omission
}

/** The skill that is open, as it stands on disk now. */
export interface OpenSkill {
  readonly folder: string
  readonly name: string
  readonly description: string | null
  readonly trusted: boolean
  readonly findings: readonly Finding[]
  readonly loadings: readonly Loading[]
  readonly places: readonly Admission[]
  /** The paths of its scripts. */
  readonly scripts: readonly string[]
  readonly leftOut: readonly Omitted[]
  readonly cases: readonly Case[]
  readonly caseProblems: readonly CaseProblem[]
  /** The ids of its named checks. */
  readonly checks: readonly string[]
  /** From `skillwalk.yaml`. Empty for none. */
  readonly rubric: Rubric
  readonly targets: readonly DeclaredTarget[]
  readonly workspace?: Workspace | undefined
  /** The last change to its cases, in words, if that can be taken back. */
  readonly undoable: Wording | null
  /** Null when the skill cannot be read or copied now; `problem` then says why. */
  readonly revision: Revision | null
  readonly problem: Problem | null
}

/** Whether two revisions differ at most in version, licence and metadata. */
export function isSameContent(a: Revision, b: Revision): boolean {
  return a.triggering === b.triggering && a.instructions === b.instructions && a.files === b.files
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

export function bySeverity(findings: readonly Finding[]): Finding[] {
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity)
  return findings.toSorted((a, b) => rank(a) - rank(b) || a.file.localeCompare(b.file) || a.line - b.line)
}
