import type { Finding } from '../../domain/model/skill'
import type { SkillSource } from '../skills/source'
import type { LoadedSkill, Trait } from '../skills/traits'

/** A setting by which a skill keeps an agent from choosing it. */
export interface OptOut extends Pick<Finding, 'line' | 'message'> {
  /** For the table of what each agent loads. */
  readonly reason: string
  /** With none, it is in SKILL.md. */
  readonly file?: string
  /** Set when the user cannot invoke the skill either. */
  readonly remedy?: string
}

/** How an agent reads a skill. The tests compare each of these with the real CLI's own listing. */
interface Loader {
  /** The version that this was observed on. */
  readonly version: string
  readonly drops: readonly Trait[]
  /** With these it offers the body's first line in place of the description. */
  readonly usesFirstLine?: readonly Trait[]
  readonly sendsWhenToUse?: boolean
  /** Why it sends no description at all. */
  readonly omitsDescriptions?: string
  readonly longest?: number
  optOuts?(skill: SkillSource): OptOut[]
  entry(skill: LoadedSkill, description: string): string
}

/** What is known of an agent without running it. `check` loads every profile, so one imports nothing of its adapter. */
export interface Profile extends Loader {
  /** An older one is refused. tests/agents/oldest pins it. */
  readonly leastVersion: string
  /** The front matter that only it reads, and what becomes of that elsewhere. */
  readonly fields?: { readonly names: readonly string[]; readonly elsewhere: string }
  /** A file in a skill that only it reads, and that bears on triggering. */
  readonly skillFile?: { readonly path: string; serversIn(text: string): string[] }
  /** Where in a project it looks for its set-up, and for a routing rule. */
  readonly configFolder: string
  readonly configFiles?: readonly string[]
  readonly ruleFile: string
}

export const UNREADABLE: readonly Trait[] = ['wrong-file-name', 'no-front-matter', 'late-front-matter']

export const asXml = ({ name }: LoadedSkill, description: string): string =>
  `<name>${name}</name>\n<description>${description}</description>`
