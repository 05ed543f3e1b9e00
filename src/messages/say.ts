import { IntlMessageFormat, type PrimitiveType } from 'intl-messageformat'
import { isPhrase, type Wording } from '../domain/model/phrase'
import type { Code } from './code'
import { spoken } from './language'
import { allOf, anyOf } from './phrase'

export type { Code }

const formats = new Map<string, IntlMessageFormat>()

function formatOf(message: string): IntlMessageFormat {
  const format = formats.get(message) ?? new IntlMessageFormat(message, spoken.language, undefined, { ignoreTag: true })
  formats.set(message, format)
  return format
}

const isWording = (value: unknown): value is Wording => typeof value === 'string' || isPhrase(value)

function filling(value: unknown): unknown {
  if (isPhrase(value)) return words(value)
  return Array.isArray(value) && value.every(isWording) ? value.map(words).join(say('list.comma')) : value
}

/** The text of a code, between any values that are not text, such as a page's elements. */
export function partsOf(code: string, values: object = {}): unknown[] {
  const filled = Object.entries(values).map(([name, value]) => [name, filling(value)] as [string, PrimitiveType])
  const message = spoken.catalogue[code]
  // Another version of Skillwalk may have stored it.
  if (message === undefined) return [[code, ...filled.map(([, value]) => value)].join(' ')]
  return formatOf(message)
    .formatToParts(Object.fromEntries(filled))
    .map(({ value }) => value)
}

/** The words for a code. `values` fill its ICU placeholders, and always stay text. A list gets the language's commas. */
export function say(code: Code, values?: object): string {
  return partsOf(code, values).join('')
}

export function words(wording: Wording): string {
  return typeof wording === 'string' ? wording : partsOf(wording.phrase, wording.values).join('')
}

export function listOf(items: readonly string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string {
  return words(type === 'conjunction' ? allOf(items) : anyOf(items))
}
