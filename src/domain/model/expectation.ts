import type { Wording } from './phrase'

/** Each is also its key in a case file. `judge/expectations` says how each is read. */
export const EXPECTATION_KINDS = [
  'skill_triggered',
  'skill_order',
  'tool_used',
  'tool_attempted',
  'tool_not_used',
  'tool_order',
  'tool_count',
  'mock_called',
  'mock_not_called',
  'mock_order',
  'contains',
  'not_contains',
  'matches',
  'not_matches',
  'reply_count',
  'answer',
  'json',
  'schema',
  'fields',
  'file_exists',
  'file_not_exists',
  'file_unchanged',
  'file_empty',
  'file_contains',
  'file_schema',
  'checker_passes',
  'command_passes',
  'page_works',
  'checklist',
  'max_seconds',
  'max_tokens',
  'max_tool_calls',
] as const
export type ExpectationKind = (typeof EXPECTATION_KINDS)[number]

export const ASPECTS = ['outcome', 'style', 'efficiency'] as const

export type Aspect = (typeof ASPECTS)[number]

/** A file that a checker needs. Only its hash is stored. */
export interface CheckerFile {
  /** Its path from the skill's root. */
  readonly from: string
  /** With LF line ends, so that it is the same in every checkout. */
  readonly hash: string
}

export interface Expectation {
  readonly kind: ExpectationKind
  /** As written. */
  readonly value: string
  /** `value`, with the text of the schema that it names in place of the path. */
  readonly content?: string
  /** For `checker_passes`: the script, and then its other files. Missing if one of them cannot be used. */
  readonly checker?: readonly CheckerFile[]
  /** The one turn that it is judged on. With none, it is judged on the whole conversation. */
  readonly turn?: number | undefined
  /** The named check that it comes from, and that check's own group. */
  readonly check?: string
  readonly group?: Aspect
}

export type Result = 'pass' | 'fail' | 'not-measured'

/** A result as the engine stores it. */
export interface Tested {
  readonly result: Result
  /** What in the evidence gave this result. */
  readonly detail: Wording
}
