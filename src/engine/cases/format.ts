import type { Case, CaseProblem } from '../../domain/case'
import { hashOf } from '../hash'

export interface CaseFile {
  /** From the skill's root. */
  readonly path: string
  readonly text: string
  /** Null when a case file is read with no skill around it. */
  readonly skillName: string | null
}

export interface Reading {
  readonly cases: Case[]
  readonly problems: CaseProblem[]
}

export function promptId(prompt: string): string {
  return hashOf(prompt.normalize('NFC')).slice(0, 10)
}
