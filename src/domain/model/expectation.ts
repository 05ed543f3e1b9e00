import type { Wording } from './phrase'

/** Each is also its key in a case file. `judge/expectations` says how each is read. */
export const EXPECTATION_KINDS = [
  'skill_triggered',
  'tool_used',
  'tool_attempted',
  'tool_not_used',
  'tool_order',
  'contains',
  'not_contains',
  'matches',
  'not_matches',
  'answer',
  'json',
  'schema',
  'fields',
  'file_exists',
  'file_empty',
  'file_contains',
  'file_schema',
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

export interface Expectation {
  readonly kind: ExpectationKind
  /** As written. */
  readonly value: string
  /** `value`, with the text of the schema that it names in place of the path. */
  readonly content?: string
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
