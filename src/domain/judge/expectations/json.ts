import { parseJson } from '../../model/json'
import { LIMITS } from '../../model/limits'
import { clip, oneLine } from '../../model/words'
import type { Drift } from './detail'
import { fail, pass, unknown, type Reading } from './reading'

export interface Found {
  readonly json: unknown
  /** What the reply has beside the JSON. */
  readonly drift: readonly Drift[]
}

/** Limited, because each span that is not JSON throws an exception, which is slow. */
const MOST_SPANS = 20
/** A bracket that begins data, unlike those of `[1]` and `{name}`. */
const OPENING = /\{(?=\s*(?:["'“/}]|[\p{L}\w]+\s*:))|\[(?=[\w\s.,+-]*["{[])/gu

type Span = readonly [start: number, end: number]

/** The end of the bracket that opens at `start`, or of the text if it is never closed. */
function endOf(text: string, start: number): number {
  let [depth, isInString] = [0, false]
  for (let at = start; at < text.length; at++) {
    const character = text[at]
    if (character === '"') isInString = !isInString
    else if (isInString) at += character === '\\' ? 1 : 0
    else if (character === '{' || character === '[') depth++
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1
  }
  return text.length
}

/** The outermost brackets, in one pass. One inside a broken object must not pass for the whole. */
function bracketsIn(text: string): Span[] {
  const spans: Span[] = []
  for (const { index } of text.matchAll(OPENING)) {
    if (index >= (spans.at(-1)?.[1] ?? 0)) spans.push([index, endOf(text, index)])
  }
  return spans
}

/** Where the JSON may be: all of the reply, a code fence, or brackets, the longest first. */
function* spansIn(reply: string): Generator<Span> {
  yield [0, reply.length]
  const fences = [...reply.matchAll(/```\w*/g)].slice(0, MOST_SPANS)
  for (const [index, { index: at, 0: mark }] of fences.entries()) {
    if (index % 2 === 0) yield [at + mark.length, fences[index + 1]?.index ?? reply.length]
  }
  yield* bracketsIn(reply)
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]))
    .slice(0, MOST_SPANS)
}

/** The code that reads JSON is recursive, so very deep JSON would overflow the stack. */
function isTooDeep(json: unknown): boolean {
  let level = [json]
  for (let depth = 0; level.length > 0 && depth <= LIMITS.replyDepth; depth++)
    level = level.flatMap((value): unknown[] => (typeof value === 'object' && value ? Object.values(value) : []))
  return level.length > 0
}

export function jsonIn(reply: string): Found | null {
  for (const [start, end] of spansIn(reply)) {
    const json = parseJson(reply.slice(start, end))
    if (json === undefined || isTooDeep(json)) continue
    const [before, after] = [reply.slice(0, start).trim(), reply.slice(end).trim()]
    const beside = (code: 'preamble' | 'postscript', text: string): Drift[] =>
      text ? [{ code, excerpt: clip(oneLine(text), 60) }] : []
    const drift = [
      ...beside('preamble', before.replace(/```\w*$/, '').trim()),
      ...(/```\w*$/.test(before) ? [{ code: 'fence' } as const] : []),
      ...beside('postscript', after.replace(/^```/, '').trim()),
    ]
    return { json, drift }
  }
  return null
}

/** The result when no JSON was found. It is a fail only if the whole reply was searched. */
function noJson(reply: string): Reading {
  const isPartlyRead =
    Math.max(bracketsIn(reply).length, reply.split('```').length - 1) > MOST_SPANS ||
    [...spansIn(reply)].some((span) => isTooDeep(parseJson(reply.slice(...span))))
  return isPartlyRead ? unknown({ code: 'json-unread' }) : fail({ code: 'no-json' })
}

export function isOnlyJson(_: string, reply: string): Reading {
  const found = jsonIn(reply)
  if (!found) return noJson(reply)
  return found.drift.length > 0 ? fail({ code: 'drift', drift: found.drift }) : pass({ code: 'only-json' })
}

/** Every value that a path such as `tides[].height` leads to. `[]` needs a list, and a key on a list goes to each item. */
function valuesAt(json: unknown, [key, ...rest]: readonly string[]): unknown[] {
  if (key === undefined) return [json]
  if (Array.isArray(json) && !/^\d+$/.test(key)) {
    const path = key === '[]' ? rest : [key, ...rest]
    return json.length === 0 ? [undefined] : json.flatMap((item) => valuesAt(item, path))
  }
  const has = typeof json === 'object' && json !== null && Object.hasOwn(json, key)
  return has ? valuesAt((json as Record<string, unknown>)[key], rest) : [undefined]
}

export function hasField(path: string, reply: string): Reading {
  const found = jsonIn(reply)
  if (!found) return noJson(reply)
  const values = valuesAt(found.json, path.replace(/^\$(?=[.[])|(?<=\[)\*/g, '').match(/\[\]|[^.[\]]+/g) ?? [])
  const lacking = values.filter((value) => value == null || (typeof value === 'string' && !value.trim()))
  if (values.length > 1) {
    return lacking.length > 0
      ? fail({ code: 'items-lack', lacking: lacking.length, items: values.length })
      : pass({ code: 'items-have', items: values.length })
  }
  if (lacking.length === 0) return pass({ code: 'field', json: clip(JSON.stringify(values[0]), 80) })
  return fail(
    lacking[0] === undefined ? { code: 'field-missing' } : { code: 'field', json: JSON.stringify(lacking[0]) },
  )
}

/** Says how the JSON differs from a schema, or nothing if it matches. */
export type Validate = (schema: string, json: unknown) => string

export function matchesSchema(schema: string, reply: string, validate: Validate): Reading {
  const found = jsonIn(reply)
  if (!found) return noJson(reply)
  const misses = validate(schema, found.json)
  return misses ? fail({ code: 'invalid', misses: clip(misses, 300) }) : pass({ code: 'valid' })
}
