/** Where a skill is published. */
export const PLACE_IDS = ['claude-ai', 'claude-api', 'openai', 'marketplace', 'clawhub'] as const
export type PlaceId = (typeof PLACE_IDS)[number]

export const PLACE_NAMES: Record<PlaceId, string> = {
  'claude-ai': 'claude.ai',
  'claude-api': 'Claude API',
  openai: 'OpenAI API',
  marketplace: 'Claude marketplace',
  clawhub: 'ClawHub',
}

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

export const ADMISSION_LABELS: Record<Admission['result'], string> = {
  accepted: 'Meets its rules',
  refused: 'Would be refused',
  unlisted: 'Not listed in one',
}

const SHOWN = 3

export function firstReasons({ reasons }: Admission): string {
  const more = reasons.length > SHOWN ? [`And ${reasons.length - SHOWN} more.`] : []
  return [...reasons.slice(0, SHOWN), ...more].join(' ')
}
