import { parseTree, printParseErrorCode, type Node as JsonNode, type ParseError } from 'jsonc-parser'
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseAllDocuments, type Pair, type ParsedNode } from 'yaml'
import type { PointedField } from '../../domain/model/case'
import type { Wording } from '../../domain/model/phrase'
import { phrase, sentences } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { yamlFault, type YamlFault } from '../files/yaml-fault'

export type Syntax = 'json' | 'yaml'

export const syntaxOf = (path: string): Syntax => (/\.ya?ml$/i.test(path) ? 'yaml' : 'json')

export interface Span {
  readonly start: number
  readonly end: number
}

interface Placed extends Span {
  readonly line: number
  /** Of a YAML alias: where the value that it stands for is written. Its children are placed there. */
  readonly anchor?: Span
}

/** `text` is as typed, so that `10.50` and `007` stay what the author wrote. It is null for a null. */
export interface Leaf extends Placed {
  readonly kind: 'leaf'
  readonly text: string | null
  readonly value?: unknown
  /** What YAML took for a comment, though it may have been meant as part of the value. */
  readonly comment?: string | undefined
  /** An unquoted item in brackets, with a comma that YAML does not divide at. */
  readonly mayBeSeveral?: boolean
  /** Set when this leaf replaces a line of JSON Lines that does not parse. */
  readonly fault?: Wording
}

/** A map's child has its key, and starts at it. */
export interface Child extends Placed {
  readonly key: string
  readonly node: Node
  /** The field of a case that it holds, where its key does not say. */
  readonly means?: PointedField
  /** One of its own keys has such a meaning. */
  readonly isNest?: boolean
}

export interface Branch extends Placed {
  readonly kind: 'map' | 'list'
  readonly children: readonly Child[]
  /** It is written in brackets, as all of JSON is. */
  readonly isFlow: boolean
  /** A list made of several YAML documents. It can be read, but not edited. */
  readonly isJoined?: true
}

/** JSON, YAML or a table's row, in one shape that knows where each part is written. */
export type Node = Leaf | Branch

export function lineCounterOf(text: string): LineCounter {
  const counter = new LineCounter()
  counter.addNewLine(0)
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) counter.addNewLine(at + 1)
  return counter
}

const itemOf = (node: Node): Child => ({ key: '', node, start: node.start, end: node.end, line: node.line })

function parseYaml(text: string): Node | YamlFault {
  const lineCounter = new LineCounter()
  const documents = parseAllDocuments(text, { lineCounter, prettyErrors: false })
  const [error] = 'empty' in documents ? documents.errors : documents.flatMap(({ errors }) => errors)
  if (error) return yamlFault(text, error, lineCounter)
  const anchors = new Map<string, Node>()
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line

  function childOf({ key, value }: Pair<ParsedNode, ParsedNode | null>): Child {
    const [start, keyEnd] = key.range
    const node = convert(value, keyEnd)
    const end = node.end > node.start ? node.end : text.indexOf(':', keyEnd) + 1
    return { key: String(key), node, start, end, line: lineAt(start) }
  }

  function convert(node: ParsedNode | null, at: number, isInBrackets = false): Node {
    const start = node?.range[0] ?? at
    const end = start + text.slice(start, node?.range[1] ?? at).trimEnd().length
    const line = lineAt(start)
    if (!node || isAlias(node)) {
      const anchor = node && anchors.get(node.source)
      return { ...(anchor ? { ...anchor, anchor } : { kind: 'leaf', text: null }), start, end, line }
    }
    let converted: Node
    if (isScalar(node)) {
      const { value, source, type, comment } = node
      const meant = type === 'PLAIN' && comment && /^\S/.test(comment) ? comment : undefined
      const mayBeSeveral = isInBrackets && type === 'PLAIN' && /[，、]/.test(source)
      converted = {
        kind: 'leaf',
        start,
        end,
        line,
        text: value === null ? null : source,
        value,
        comment: meant,
        mayBeSeveral,
      }
    } else {
      const children = isSeq(node)
        ? node.items.map((item) => itemOf(convert(item, start, node.flow)))
        : node.items.map(childOf)
      const isFlow = node.flow ?? false
      const last = isFlow ? end : (children.at(-1)?.end ?? end)
      converted = { kind: isMap(node) ? 'map' : 'list', start, end: last, line, children, isFlow }
    }
    if (node.anchor) anchors.set(node.anchor, converted)
    return converted
  }
  const roots = documents.map(({ contents }) => convert(contents, 0))
  const [first = roots[0] ?? convert(null, 0), ...others] = roots.filter(
    (root) => root.kind !== 'leaf' || root.text !== null,
  )
  if (others.length === 0) return first
  const children = [first, ...others].flatMap((root) => {
    const list = (childrenOf(root).length === 1 && nodeAt(root, 'cases')) || root
    return list.kind === 'list' ? list.children : itemOf(root)
  })
  return { kind: 'list', start: 0, end: text.length, line: first.line, children, isFlow: false, isJoined: true }
}

/** What people paste into JSON that the parser's own message does not name. */
const HIDDEN_CAUSES = [
  [/^`/, 'syntax.delete-fence'],
  [/^[“”‘’']/, 'syntax.replace-quotes'],
  [/^[，：｛｝［］【】]/, 'syntax.replace-punctuation'],
  [/^[\u00a0\u3000]/, 'syntax.replace-space'],
] as const

/** `text` begins at `from` in its file. */
function parseJsonTree(text: string, lines: LineCounter, from = 0): Node | YamlFault {
  const errors: ParseError[] = []
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0]) {
    const { offset, error } = errors[0]
    const { line, col } = lines.linePos(from + offset)
    const remedy = HIDDEN_CAUSES.find(([pattern]) => pattern.test(text.charAt(offset)))?.[1]
    return {
      line,
      message: phrase('syntax.invalid-json', { column: col, error: printParseErrorCode(error) }),
      remedy: phrase(remedy ?? 'syntax.correct-json'),
    }
  }
  const placed = ({ offset, length }: JsonNode): Placed => ({
    start: from + offset,
    end: from + offset + length,
    line: lines.linePos(from + offset).line,
  })

  function convert(node: JsonNode | undefined): Node {
    if (!node) return { kind: 'leaf', text: null, start: 0, end: 0, line: 1 }
    const place = placed(node)
    const value: unknown = node.value
    if (!node.children) {
      const typed =
        typeof value === 'string' ? value.replace(/\r\n?/g, '\n') : text.slice(node.offset, node.offset + node.length)
      return { kind: 'leaf', ...place, text: value === null ? null : typed, value }
    }
    const children = node.children.map((child) =>
      node.type === 'array'
        ? itemOf(convert(child))
        : { key: String(child.children?.[0]?.value), node: convert(child.children?.[1]), ...placed(child) },
    )
    return { kind: node.type === 'array' ? 'list' : 'map', ...place, children, isFlow: true }
  }
  return convert(root)
}

const LINE_OF_JSON = /^[ \t]*\{.*\},?[ \t]*$/gm

/** JSON Lines is read as a list, under any name. A line that does not parse does not affect the others. */
function parseJsonFile(text: string): Node | YamlFault {
  const lines = lineCounterOf(text)
  const whole = parseJsonTree(text, lines)
  if ('kind' in whole || !/^(\s*\/\/.*\n)*\s*\{.*[^\s[{,],?[ \t]*\n/.test(text)) return whole
  const written = [...text.matchAll(/^(?![ \t]*(\/\/|#)).*\S.*$/gm)]
  if ((text.match(LINE_OF_JSON)?.length ?? 0) * 2 < written.length || written.length < 2) return whole
  const children = written.map(({ 0: line, index }) => {
    const node = parseJsonTree(line.replace(/,\s*$/, ''), lines, index)
    if ('kind' in node) return itemOf(node)
    return itemOf({
      kind: 'leaf',
      text: null,
      fault: sentences(node.message, node.remedy),
      start: index,
      end: index + line.length,
      line: node.line,
    })
  })
  return { kind: 'list', start: 0, end: text.length, line: 1, children, isFlow: true }
}

/** Nothing is executed: a YAML tag is ignored. JSON may have comments and trailing commas. */
export function parse(text: string, syntax: Syntax): Node | YamlFault {
  return syntax === 'json' ? parseJsonFile(text) : parseYaml(text)
}

export const isJoined = (node: Node): boolean => node.kind === 'list' && node.isJoined === true

export function childrenOf(node: Node | undefined): readonly Child[] {
  return node && node.kind !== 'leaf' ? node.children : []
}

export function nodeAt(node: Node | undefined, key: string): Node | undefined {
  return childrenOf(node).find((child) => child.key === key)?.node
}

export function textAt(node: Node | undefined, key: string): string {
  const found = nodeAt(node, key)
  return found?.kind === 'leaf' ? (found.text?.trim() ?? '') : ''
}

/** Aliases of aliases can stand for billions of values. */
const MOST_VALUES = 20_000

export function toJson(root: Node): string {
  let count = 0
  const plain = (node: Node): unknown => {
    if (++count > MOST_VALUES) throw refusal('case-file.value-too-large', { limit: MOST_VALUES })
    if (node.kind === 'leaf') return node.value ?? null
    const values = node.children.map(({ key, node }) => [key, plain(node)] as const)
    return node.kind === 'map' ? Object.fromEntries(values) : values.map(([, value]) => value)
  }
  return JSON.stringify(plain(root))
}

/** For what is read from a format that has no tree of its own. */
export const leafAt = (line: number, text: string): Leaf => ({
  kind: 'leaf',
  text,
  value: text,
  start: 0,
  end: 0,
  line,
})

export function mapAt(line: number, entries: readonly (readonly [string, Node])[]): Branch {
  const place = { start: 0, end: 0, line }
  return {
    kind: 'map',
    isFlow: true,
    ...place,
    children: entries.map(([key, node]) => ({ key, node, ...place, line: node.line })),
  }
}
