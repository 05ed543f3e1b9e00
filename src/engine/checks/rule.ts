import type { Finding } from '../../domain/skill'
import type { SkillSource } from '../skills/source'

export type Report = Pick<Finding, 'severity' | 'line' | 'message' | 'remedy'>

export interface Rule {
  readonly id: string
  /** Reports on lines of SKILL.md. */
  check(skill: SkillSource): Report[]
}
