import { IntlMessageFormat, type PrimitiveType } from 'intl-messageformat'
import { EN } from './en'

export type Code = keyof typeof EN

const formats = new Map<Code, IntlMessageFormat>()

/** The words for a code. `values` fill its ICU placeholders, and always stay text. */
export function say(code: Code, values: object = {}): string {
  const format = formats.get(code) ?? new IntlMessageFormat(EN[code], 'en', undefined, { ignoreTag: true })
  formats.set(code, format)
  return format.format(values as Record<string, PrimitiveType>) as string
}

export function listOf(items: readonly string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string {
  return new Intl.ListFormat('en', { type }).format(items)
}
