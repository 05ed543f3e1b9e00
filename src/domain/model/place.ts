/** Where a skill is published. */
export const PLACE_IDS = ['claude-ai', 'claude-api', 'openai', 'marketplace', 'clawhub'] as const
export type PlaceId = (typeof PLACE_IDS)[number]

/** What one place's published rules make of a skill. Nothing is uploaded to find out. */
export interface Admission {
  readonly place: PlaceId
  readonly name: string
  /** Its rules count as errors. */
  readonly declared: boolean
  /** `unlisted` is a skill in no marketplace, where none was asked for. */
  readonly result: 'accepted' | 'refused' | 'unlisted'
  readonly reasons: readonly string[]
}
