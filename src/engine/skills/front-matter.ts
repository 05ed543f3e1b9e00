import { isMap, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml'
import { messageOf, type Problem } from '../../domain/model/problem'
import { words } from '../../messages/say'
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

function faulty(body: string, line: number, message: string, remedy: string): SkillText {
  return { fields: new Map(), fault: { message, remedy, line }, version: null, body, bodyOffset: 0 }
}

function openingFault(text: string): SkillText | null {
  const opening = OPENING.exec(text)
  if (!opening) {
    return /^\s+---\s*\n/.test(text)
      ? faulty(text, 1, 'The front matter does not start on line 1.', 'Delete the blank space before the first `---`.')
      : faulty(text, 1, 'SKILL.md has no front matter.', 'Start it with `---`, `name:`, `description:` and `---`.')
  }
  const language = opening[1]?.trim()
  if (language) {
    const message = `The front matter opens with \`---${language}\`. It must be plain YAML, and is never executed.`
    return faulty(text, 1, message, 'Open it with `---` alone, and write `name:` and `description:` as YAML.')
  }
  if (CLOSING.test(text)) return null
  return faulty(text, 1, 'The front matter is never closed.', 'Add a line with `---` after the last field.')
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
  const broken = (line: number, message: string, remedy: string): SkillText => ({
    ...faulty(body, line, message, remedy),
    bodyOffset,
  })
  const lineCounter = new LineCounter()
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false })
  const [error] = document.errors
  if (error) {
    const { line, message, remedy } = yamlFault(yaml, error, lineCounter)
    return broken(line, `The front matter is ${words(message)}`, words(remedy))
  }
  if (document.contents !== null && !isMap(document.contents)) {
    return broken(2, 'The front matter is not a set of fields.', 'Write `key: value`, with an ASCII colon and a space.')
  }

  try {
    const values = (document.toJS() ?? {}) as Record<string, unknown>
    if (yaml.includes('*') && holdsItself(document)) throw new Error('an alias refers to a value that holds it')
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
    const message = `The front matter is not valid YAML: ${messageOf(aliasError)}.`
    return broken(2, message, 'Put a value that starts with `*` in quotes.')
  }
}

export function textField({ fields }: SkillText, key: string): string | null {
  const value = fields.get(key)?.value
  return typeof value === 'string' && value.trim() ? value : null
}

export const isOn = (value: unknown): boolean => /^(true|yes|on|1)$/i.test(String(value))
