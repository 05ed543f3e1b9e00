import type { Admission, PlaceId } from '../domain/model/place'
import { sentences } from './phrase'
import { say, words } from './say'

const SHOWN = 3

// Not translated: the names of products.
export const PLACE_NAMES: Record<PlaceId, string> = {
  'claude-ai': 'claude.ai',
  'claude-api': 'Claude API',
  openai: 'OpenAI API',
  marketplace: 'Claude marketplace',
  clawhub: 'ClawHub',
}

export const admissionLabel = ({ result }: Admission): string => say(`admission.${result}`)

export function firstReasons({ reasons }: Admission): string {
  const more = reasons.length > SHOWN ? [say('admission.more', { count: reasons.length - SHOWN })] : []
  return words(sentences(...reasons.slice(0, SHOWN), ...more))
}
