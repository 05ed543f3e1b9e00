import { isPhrase, type Phrase } from '../domain/model/phrase'
import { words } from './say'

/** Of several sentences, the first names the fault. */
export function codeOf({ phrase, values }: Phrase): string {
  return phrase === 'sentences' && isPhrase(values?.before) ? codeOf(values.before) : phrase
}

/** A replacer for `JSON.stringify`. Each phrase becomes its words, and each message gains its `code`. */
export function inWords(_key: string, value: unknown): unknown {
  if (isPhrase(value)) return words(value)
  const hasMessage = typeof value === 'object' && value !== null && 'message' in value
  return hasMessage && isPhrase(value.message) ? { code: codeOf(value.message), ...value } : value
}
