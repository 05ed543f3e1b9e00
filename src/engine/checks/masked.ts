import { isPhrase, type PhraseValue, type Wording } from '../../domain/model/phrase'
import { maskSecrets } from '../secrets/shapes'

function maskedValue(value: PhraseValue): PhraseValue {
  if (Array.isArray(value)) return value.map(masked)
  return typeof value === 'string' || isPhrase(value) ? masked(value) : value
}

/** Masks secrets in the text that a message quotes from the skill, at any depth, so that no language shows them. */
export function masked(wording: Wording): Wording {
  if (typeof wording === 'string') return maskSecrets(wording)
  if (!wording.values) return wording
  const values = Object.entries(wording.values).map(([name, value]) => [name, maskedValue(value)] as const)
  return { ...wording, values: Object.fromEntries(values) }
}
