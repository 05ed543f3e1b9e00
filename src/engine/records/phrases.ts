// A JSON record gives each stored phrase in English, and again under `phrases`, so that an import can show it in any language.
import { z } from 'zod'
import { isPhrase, type PhraseValue, type Wording } from '../../domain/model/phrase'
import { spoken } from '../../messages/language'
import type { Values } from '../../messages/phrase'
import { words } from '../../messages/say'

/** The fields that may be a phrase. Any other stays the text that the schema has checked. */
const WORDED = ['message', 'remedy', 'reason', 'detail', 'output', 'step', 'fault', 'tool']
const Written = z.object({ code: z.string(), values: z.record(z.string(), z.unknown()).optional() })

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null
const hasPhrase = (value: unknown): boolean => isPhrase(value) || (Array.isArray(value) && value.some(isPhrase))

function mapped(object: object, change: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]))
}

function encoded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(encoded)
  return isPhrase(value) ? { code: value.phrase, values: value.values && mapped(value.values, encoded) } : value
}

/** Adds `phrases` to each object that has a phrase in a field. `inWords` then turns the field itself into English. */
export function withPhrases<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(withPhrases) as Value
  if (!isObject(value) || isPhrase(value)) return value
  const own = Object.entries(value).filter(([, each]) => hasPhrase(each))
  const phrases = own.length > 0 && { phrases: mapped(Object.fromEntries(own), encoded) }
  return { ...mapped(value, withPhrases), ...phrases } as Value
}

/** Throws on a code that this version does not have, or on a value that its sentence cannot take. */
function decoded(written: unknown): PhraseValue {
  if (Array.isArray(written)) return written.map(wordingOf)
  return isObject(written) ? wordingOf(written) : (written as PhraseValue)
}

function wordingOf(written: unknown): Wording {
  if (typeof written === 'string') return written
  const { code, values } = Written.parse(written)
  if (!Object.hasOwn(spoken.catalogue, code)) throw new RangeError(code)
  const phrase = values ? { phrase: code, values: mapped(values, decoded) as Values } : { phrase: code }
  words(phrase)
  return phrase
}

function orText(text: unknown, written: unknown): unknown {
  try {
    if (Array.isArray(text)) return Array.isArray(written) ? written.map(wordingOf) : text
    return typeof text === 'string' ? wordingOf(written) : text
  } catch {
    return text
  }
}

/** Undoes `withPhrases`. A phrase that this version cannot say keeps its English text. */
export function restored<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(restored) as Value
  if (!isObject(value)) return value
  const { phrases, ...rest } = value
  if (!isObject(phrases) || Array.isArray(phrases)) return mapped(value, restored) as Value
  const fields = mapped(rest, restored)
  for (const key of WORDED) if (key in phrases && key in fields) fields[key] = orText(fields[key], phrases[key])
  return fields as Value
}
