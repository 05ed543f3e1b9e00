import { isMap, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml'
import { messageOf, type Problem } from '../../domain/model/problem'
import { problem } from '../../messages/phrase'
import { yamlFault } from '../files/yaml-fault'

export interface Field {
  readonly value: unknown
  /** The value with each number in it as the text that was typed, so that `python: 3.10` does not ask for 3.1. */
  readonly typed: unknown
  /** A scalar as it was typed: `1.10`, not 1.1. */
  readonly source: string | null
  readonly line: number
}

export interface SkillText {
  readonly fields: ReadonlyMap<string, Field>
  /** Why the front matter cannot be read. There are then no fields. */
  readonly fault: (Problem & { readonly line: number }) | null
  readonly version: string | null
  readonly body: string
  /** How many lines stand before the body. */
  readonly bodyOffset: number
}

const OPENING = /^---([^\n-][^\n]*)?\n/
const CLOSING = /\n---[ \t]*(\n|$)/

function faulty(body: string, line: number, fault: Problem): SkillText {
  return { fields: new Map(), fault: { ...fault, line }, version: null, body, bodyOffset: 0 }
}

function openingFault(text: string): SkillText | null {
  const opening = OPENING.exec(text)
  if (!opening) {
    return faulty(text, 1, problem(/^\s+---\s*\n/.test(text) ? 'skill-file.late-start' : 'skill-file.no-front-matter'))
  }
  const language = opening[1]?.trim()
  if (language) return faulty(text, 1, problem('skill-file.other-language', { language }))
  if (CLOSING.test(text)) return null
  return faulty(text, 1, problem('skill-file.not-closed'))
}

function sourceOf(node: unknown): string | null {
  return isScalar(node) && node.value !== null ? (node.source ?? null) : null
}

/** YAML allows `&a [*a]`, which nothing could walk to its end. */
function holdsItself(document: Document): boolean {
  let isCircular = false
  visit(document, {
    Alias(_key, alias, above) {
      const target = alias.resolve(document)
      isCircular ||= above.some((node) => node === target)
    },
  })
  return isCircular
}

/** Turns the document's numbers into text, and says whether it had any. */
function spellNumbers(document: Document): boolean {
  let hasAny = false
  visit(document, {
    Scalar(place, node) {
      if (place === 'key' || typeof node.value !== 'number') return
      node.value = node.source
      hasAny = true
    },
  })
  return hasAny
}

export function parseSkillText(text: string): SkillText {
  const fault = openingFault(text)
  if (fault) return fault

  const closing = CLOSING.exec(text)
  const head = text.slice(0, (closing?.index ?? 0) + (closing?.[0].length ?? 0))
  // From the end of the first line, so that lines are numbered as in the file.
  const yaml = text.slice(text.indexOf('\n'), closing?.index)
  const body = text.slice(head.length)
  const bodyOffset = head.split('\n').length - 1
  const broken = (line: number, fault: Problem): SkillText => ({
    ...faulty(body, line, fault),
    bodyOffset,
  })
  const lineCounter = new LineCounter()
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false })
  const [error] = document.errors
  if (error) {
    const { line, message, remedy } = yamlFault(yaml, error, lineCounter)
    return broken(line, problem('skill-file.invalid-yaml', { fault: message, remedy }))
  }
  if (document.contents !== null && !isMap(document.contents)) {
    return broken(2, problem('skill-file.not-fields'))
  }

  try {
    const values = (document.toJS() ?? {}) as Record<string, unknown>
    if (yaml.includes('*') && holdsItself(document)) return broken(2, problem('skill-file.circular-alias'))
    const typed = spellNumbers(document) ? (document.toJS() as Record<string, unknown>) : values
    const fields = (document.contents?.items ?? []).map(({ key, value }): [string, Field] => [
      String(key),
      {
        value: values[String(key)],
        typed: typed[String(key)],
        source: sourceOf(value),
        line: lineCounter.linePos(key.range[0]).line,
      },
    ])
    const version = sourceOf(document.get('version', true)) ?? sourceOf(document.getIn(['metadata', 'version'], true))
    return { fields: new Map(fields), fault: null, version, body, bodyOffset }
  } catch (aliasError) {
    return broken(2, problem('skill-file.bad-alias', { cause: messageOf(aliasError) }))
  }
}

export function textField({ fields }: SkillText, key: string): string | null {
  const value = fields.get(key)?.value
  return typeof value === 'string' && value.trim() ? value : null
}

export const isOn = (value: unknown): boolean => /^(true|yes|on|1)$/i.test(String(value))
