import type { PlaceId } from '../../domain/model/place'
import type { Finding, Revision } from '../../domain/model/skill'
import type { SkillContent } from '../skills/content'
import type { Tuning } from '../skills/settings'
import type { SkillSource } from '../skills/source'
import type { Mend } from './fixes/edits'
import type { Mentions } from './mentions'
import type { Script } from './script'

/** The revision of the skill's last finished walkthrough, and when that was. */
export interface Reviewed {
  readonly revision: Revision
  readonly at: string
}

/** All that a rule may look at. It is gathered first, so that rules are plain functions. */
export interface Subject extends SkillContent {
  readonly mentions: Mentions
  /** Where it is to be published. */
  readonly places: readonly PlaceId[]
  readonly scripts: readonly Script[]
  /** Set only when the content has changed since. */
  readonly changedSince: Reviewed | null
}

/** With no file, it is about SKILL.md. */
export type Report = Pick<Finding, 'severity' | 'line' | 'message' | 'remedy'> & {
  readonly file?: string
  /** Only where the right edit is certain: `check --fix` makes it unseen. */
  readonly fix?: Mend | undefined
}

export interface Rule {
  readonly id: string
  check(skill: Subject, tuning: Tuning): Report[]
}

export function lineOfField({ text }: SkillSource, key: string): number {
  return text.fields.get(key)?.line ?? 1
}
