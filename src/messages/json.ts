import { isPhrase, type Wording } from '../domain/model/phrase'
import { words } from './say'

/** Of several sentences, the first names the fault. */
export function firstOf(wording: Wording): Wording {
  const first = isPhrase(wording) && wording.phrase === 'sentences' && wording.values?.before
  return isPhrase(first) ? firstOf(first) : wording
}

/** Plain text, as from an agent or an earlier release, has the code `text`. */
export function codeOf(wording: Wording): string {
  const first = firstOf(wording)
  return isPhrase(first) ? first.phrase : 'text'
}

/** A replacer for `JSON.stringify`. Each phrase becomes its words, and each message gains its `code`. */
export function inWords(_key: string, value: unknown): unknown {
  if (isPhrase(value)) return words(value)
  if (typeof value !== 'object' || value === null || !('message' in value)) return value
  return isPhrase(value.message) || typeof value.message === 'string'
    ? { code: codeOf(value.message), ...value }
    : value
}
