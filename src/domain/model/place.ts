import type { Wording } from './phrase'

/** The publishing sites. */
export const PLACE_IDS = ['claude-ai', 'claude-api', 'openai', 'marketplace', 'clawhub'] as const
export type PlaceId = (typeof PLACE_IDS)[number]

/** Whether a skill meets one site's published rules. Nothing is uploaded to find out. */
export interface Admission {
  readonly place: PlaceId
  readonly name: string
  /** The author named this site, so breaking its rules is an error. */
  readonly declared: boolean
  /** `unlisted` is a skill in no marketplace, where none was asked for. */
  readonly result: 'accepted' | 'refused' | 'unlisted'
  readonly reasons: readonly Wording[]
}
