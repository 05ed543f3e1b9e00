import type { Phrase, PhraseValue, Wording } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import type { Code } from './code'

export type Values = Readonly<Record<string, PhraseValue>>

type WithRemedy<Each> = Each extends `${infer Own}.remedy` ? Own : never

/** The codes that have a `.remedy` beside them. */
export type ProblemCode = WithRemedy<Code> & Code

/** For the engine, which leaves the language to whoever shows or exports what it says. */
export function phrase(code: Code, values?: Values): Phrase {
  // JSON would drop an undefined value, and a placeholder must have one.
  return values
    ? { phrase: code, values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value ?? null])) }
    : { phrase: code }
}

export function problem(code: ProblemCode, values?: Values): Problem {
  return { message: phrase(code, values), remedy: phrase(`${code}.remedy` as Code, values) }
}

function listed(code: 'list.and' | 'list.or', items: readonly Wording[]): Wording {
  const last = items.at(-1) ?? ''
  return items.length < 2 ? last : phrase(code, { first: items.slice(0, -1), last, count: items.length })
}

export function allOf(items: readonly Wording[]): Wording {
  return listed('list.and', items)
}

export function anyOf(items: readonly Wording[]): Wording {
  return listed('list.or', items)
}

/** One after another, spaced as the language does it. */
export function sentences(...parts: readonly (Wording | false | null | undefined)[]): Wording {
  const [first = '', ...rest] = parts.flatMap((part) => part || [])
  return rest.reduce((before, next) => phrase('sentences', { before, next }), first)
}
