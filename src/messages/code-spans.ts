import { isPhrase, type Phrase, type Wording } from '../domain/model/phrase'
import { spoken } from './language'
import { words } from './say'

/** Stands in for a backtick that is part of a quoted command or path. Unicode keeps it out of real text. */
const KEPT = '\uFDD0'

/** The same values, with no backtick left in those that the message quotes. */
export function quotable(code: string, values: object = {}): Record<string, unknown> {
  const kept = (name: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => kept(name, each))
    if (isPhrase(value)) return quotablePhrase(value)
    const isQuoted = typeof value === 'string' && spoken.catalogue[code]?.includes(`\`{${name}}\``)
    return isQuoted ? value.replaceAll('`', KEPT) : value
  }
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, kept(name, value)]))
}

function quotablePhrase({ phrase, values }: Phrase): Phrase {
  return { phrase, values: quotable(phrase, values) as NonNullable<Phrase['values']> }
}

/** A message's text and what it puts in backticks, in turn. */
export function spansOf(wording: Wording): string[] {
  return words(typeof wording === 'string' ? wording : quotablePhrase(wording))
    .split(/`([^`]+)`/)
    .map((span) => span.replaceAll(KEPT, '`'))
}
