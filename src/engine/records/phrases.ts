// A JSON record gives each stored phrase in English, and again under `phrases`, so that an import can show it in any language.
import { z } from 'zod'
import { isPhrase, type Phrase } from '../../domain/model/phrase'
import { spoken } from '../../messages/language'
import type { Values } from '../../messages/phrase'
import { words } from '../../messages/say'

const OF_PROBLEM = ['message', 'remedy']
/** The fields that may be a phrase, by an event's type or by the key above. Any other stays the text that the schema checked. */
const WORDED = new Map<unknown, readonly string[]>(
  Object.entries({
    ...{ failure: OF_PROBLEM, problem: OF_PROBLEM, problems: OF_PROBLEM, findings: OF_PROBLEM },
    ...{ waivers: ['message'], results: ['output'], report: ['step'], fixtures: ['fault'], scoring: ['reason'] },
    ...{ 'skill-denied': ['reason'], tested: ['detail'], workspace: ['fault'], mocks: ['fault'] },
  }),
)
const Written = z.object({ code: z.string(), values: z.record(z.string(), z.unknown()).optional() })

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

function mapped(object: object, change: (value: unknown, key: string) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))
}

function encoded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(encoded)
  return isPhrase(value) ? { code: value.phrase, values: value.values && mapped(value.values, encoded) } : value
}

/** Adds `phrases` to each object that has a phrase in a field. `inWords` then turns the field itself into English. */
export function withPhrases<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(withPhrases) as Value
  if (!isObject(value) || isPhrase(value)) return value
  const own = Object.entries(value).filter(([, each]) => isPhrase(each))
  const phrases = own.length > 0 && { phrases: mapped(Object.fromEntries(own), encoded) }
  return { ...mapped(value, withPhrases), ...phrases } as Value
}

function decodedValue(written: unknown): unknown {
  if (Array.isArray(written)) return written.map((each) => (typeof each === 'string' ? each : decoded(each)))
  return isObject(written) ? decoded(written) : written
}

/** Throws on a code that this version does not have, or on values that its sentence cannot take. */
function decoded(written: unknown): Phrase {
  const { code, values } = Written.parse(written)
  if (!Object.hasOwn(spoken.catalogue, code)) throw new RangeError(code)
  const phrase = values ? { phrase: code, values: mapped(values, decodedValue) as Values } : { phrase: code }
  words(phrase)
  return phrase
}

function decodedOr(text: unknown, written: unknown): unknown {
  try {
    return decoded(written)
  } catch {
    return text
  }
}

/** Undoes `withPhrases`. A phrase that this version cannot say keeps its English text. */
export function restored<Value>(value: Value, above = ''): Value {
  if (Array.isArray(value)) return value.map((each: unknown) => restored(each, above)) as Value
  if (!isObject(value)) return value
  const worded = WORDED.get(above === 'evidence' ? value.type : above)
  if (!worded) return mapped(value, restored) as Value
  // The export added `code` too. A stored failure that kept it would be taken for a reason of that code.
  const { code, phrases, ...fields } = value
  const written = isObject(phrases) ? phrases : {}
  return mapped(fields, (each, key) =>
    worded.includes(key) && key in written ? decodedOr(each, written[key]) : restored(each, key),
  ) as Value
}
