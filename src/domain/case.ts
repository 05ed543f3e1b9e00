export const EXPECTS = ['trigger', 'no-trigger', 'unspecified'] as const
export type Expect = (typeof EXPECTS)[number]

export interface Expectation {
  /** `skill_triggered` names another skill that should take the prompt. */
  readonly kind: 'contains' | 'not_contains' | 'tool_used' | 'skill_triggered'
  readonly value: string
}

export interface CaseSource {
  readonly file: string
  readonly line: number
}

export interface Case {
  /** The author's id, or else a hash of the prompt. */
  readonly id: string
  readonly prompt: string
  readonly expect: Expect
  readonly golden: boolean
  readonly title?: string
  /** For the tester to read. Never sent, never judged. */
  readonly expectedResult?: string
  readonly expectations: readonly Expectation[]
  readonly timeout?: number
  readonly tags?: readonly string[]
  /** Null for a prompt that was tried in a walkthrough and is in no case file. */
  readonly source: CaseSource | null
}

export interface CaseProblem extends CaseSource {
  readonly message: string
}

export const GROUPS = ['trigger', 'no-trigger', 'unspecified', 'golden', 'unlisted'] as const
export type Group = (typeof GROUPS)[number]

export const GROUP_LABELS: Record<Group, string> = {
  trigger: 'Should trigger',
  'no-trigger': 'Should not trigger',
  unspecified: 'Boundary',
  golden: 'Golden',
  unlisted: 'Unlisted',
}

export function groupOf({ golden, source, expect }: Case): Group {
  if (!source) return 'unlisted'
  return golden ? 'golden' : expect
}

/** The order of a walkthrough: by group, and as written within one. */
export function inWalkingOrder(cases: readonly Case[]): Case[] {
  return cases.toSorted((a, b) => GROUPS.indexOf(groupOf(a)) - GROUPS.indexOf(groupOf(b)))
}

/** Whether two snapshots ask and expect the same. Moving or retitling a case is no change. */
export function isSameCase(a: Case, b: Case): boolean {
  const content = (c: Case): string => JSON.stringify([c.prompt, c.expect, c.expectedResult, c.expectations])
  return content(a) === content(b)
}

/** A prompt with `/name` or `$name` invokes the skill, so it does not test the description. */
export function namesSkill(prompt: string, skillName: string): boolean {
  const mentions = prompt.matchAll(/(?<![\w/.~$-])[/$]([^\s/]+)(\/?)/g)
  return [...mentions].some(
    ([, word = '', slash]) => !slash && word.startsWith(skillName) && !/^(\.?[\w-])/.test(word.slice(skillName.length)),
  )
}
