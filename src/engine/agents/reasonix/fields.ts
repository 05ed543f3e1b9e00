// Front matter as Reasonix reads it, with Go's YAML parser.
import { isAlias, isMap, isScalar, isSeq, parseDocument } from 'yaml'
import type { SkillSource } from '../../skills/source'
import { bySpecification } from '../front-matter'

/** Every value is text as it was written. Keys are in lower case, and those of an inner table count as its own. */
export type Fields = Readonly<Partial<Record<string, string>>>

/** A value in quotes or brackets, which may go on for several lines. */
const ENCLOSED = /:[ \t]+("(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|\[[^[\]]*\]|\{[^{}]*\})/g

function textOf(node: unknown): string {
  if (isAlias(node)) return node.source
  return isScalar(node) ? (node.source ?? '').trim() : ''
}

function entriesOf(node: unknown): [string, string][] {
  if (!isMap(node)) return []
  return node.items.flatMap(({ key, value }): [string, string][] => {
    if (isMap(value)) return entriesOf(value)
    const text = isSeq(value) ? value.items.map(textOf).filter(Boolean).join(', ') : textOf(value)
    return text ? [[textOf(key).toLowerCase(), text]] : []
  })
}

function parsed(yaml: string): Fields | null {
  try {
    const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false, logLevel: 'error' })
    // An alias with no anchor throws only here.
    document.toJS()
    return document.errors.length > 0 ? null : Object.fromEntries(entriesOf(document.contents))
  } catch {
    return null
  }
}

/** Null when it is not valid. It reads only the first document, and minds no indentation in quotes or brackets. */
export function fieldsIn(whole: string): Fields | null {
  const [yaml = ''] = whole.split(/^---[ \t]/m)
  return parsed(yaml) ?? parsed(yaml.replace(ENCLOSED, (value) => value.replaceAll('\n', '\n        ')))
}

/** Null if any value is neither text, a list of texts nor a table of those. */
function textEntries(values: readonly [string, unknown][]): [string, string][] | null {
  const found: [string, string][] = []
  for (const [key, value] of values) {
    const parts = [value].flat()
    if (parts.every((part) => typeof part === 'string')) {
      const text = parts.flatMap((part) => part.trim() || []).join(', ')
      if (text) found.push([key.trim().toLowerCase(), text])
      continue
    }
    const inner = value?.constructor === Object ? textEntries(Object.entries(value)) : null
    if (!inner) return null
    found.push(...inner)
  }
  return found
}

/** Most front matter is sound and all text, and has been parsed already. Null for any other. */
export function soundFields(yaml: string, skill: SkillSource): Fields | null {
  if (skill.text.fault || /(^|[\s[{,])&[^\s&]|^---/m.test(yaml)) return null
  const fields = bySpecification(yaml, skill)
  const entries = fields && textEntries([...fields].map(([key, { value }]) => [key, value]))
  return entries && Object.fromEntries(entries)
}
