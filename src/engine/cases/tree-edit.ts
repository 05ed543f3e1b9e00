import { stringify } from 'yaml'
import { childrenOf, parse, type Branch, type Child, type Node, type Span, type Syntax } from './tree'

export type Path = readonly (string | number)[]

export function spliced(text: string, { start, end }: Span, added = ''): string {
  return text.slice(0, start) + added + text.slice(end)
}

const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1)
const lineEnd = (text: string, at: number): number => (text.includes('\n', at) ? text.indexOf('\n', at) : text.length)
const indented = (text: string, indent: string): string => text.replace(/\n(?=.)/g, `\n${indent}`)

/** Puts one span's text in another's place. Those between shift along, and all that separates them stays. */
export function reordered(text: string, spans: readonly Span[], from: number, to: number): string {
  const texts = spans.map(({ start, end }) => text.slice(start, end))
  texts.splice(to, 0, ...texts.splice(from, 1))
  const rest = spans.map(({ end }, index) => `${texts[index]}${text.slice(end, spans[index + 1]?.start)}`)
  return text.slice(0, spans[0]?.start) + rest.join('')
}

/** Where a child of a YAML block begins: at its key, or at its dash. */
function markOf(text: string, parent: Branch, { start }: Child): number {
  if (parent.kind === 'map') return start
  for (let at = lineStart(text, start); ; at = lineStart(text, at - 1)) {
    const dash = /^ *-(?=\s|$)/.exec(text.slice(at, lineEnd(text, at)))
    if (dash || at === 0) return at + (dash?.[0].length ?? 1) - 1
  }
}

/** The lines of an item of a YAML block. */
export function linesOf(text: string, list: Branch, item: Child): Span {
  return { start: lineStart(text, markOf(text, list, item)), end: lineEnd(text, item.end) }
}

/** An item's text. In a YAML block that is its lines, with the comment just above them. */
export function spanOf(text: string, list: Branch, item: Child): Span {
  if (list.isFlow) return item
  const { start: own, end } = linesOf(text, list, item)
  let start = own
  while (start > 0 && /^ *#/.test(text.slice(lineStart(text, start - 1), start))) start = lineStart(text, start - 1)
  // A comment at the top of the file is about all of it.
  return { start: start === 0 ? own : start, end }
}

/** The new line and indent before a flow child that has a line of its own. */
function leadOf(text: string, { start }: Span): string | null {
  const before = text.slice(lineStart(text, start), start)
  return before.trim() ? null : `\n${before}`
}

function flow(value: unknown, lead: string | null): string {
  const text = JSON.stringify(value, null, lead?.includes('\t') ? '\t' : 2)
  return lead ? text.replaceAll('\n', lead) : text.replace(/,\n\s*/g, ', ').replace(/\n\s*/g, '')
}

function block(text: string, mark: number, parent: Branch, key: string, value: unknown): string {
  const written = stringify(parent.kind === 'map' ? { [key]: value } : [value], {
    lineWidth: 0,
    doubleQuotedAsJSON: true,
  })
  return indented(written.trimEnd(), ' '.repeat(mark - lineStart(text, mark)))
}

function withValue(text: string, parent: Branch, child: Child, value: unknown): string {
  if (parent.isFlow) return spliced(text, child.node, flow(value, leadOf(text, child)))
  const [start, end] = [markOf(text, parent, child), lineEnd(text, child.end)]
  const comment = text.slice(child.end, end)
  return spliced(
    text,
    { start, end },
    block(text, start, parent, child.key, value).replace(/$/m, () => comment),
  )
}

/** Adds at the end. A list's values have no key. */
export function withChildren(text: string, parent: Branch, added: readonly (readonly [string, unknown])[]): string {
  const last = parent.children.at(-1)
  if (parent.isFlow || !last) {
    const lead = last ? leadOf(text, last) : null
    // An item that is written on one line is followed by others like it.
    const inner = parent.kind === 'list' && last && !text.slice(last.start, last.end).includes('\n') ? null : lead
    const written = added.map(
      ([key, value]) => (parent.kind === 'map' ? `${JSON.stringify(key)}: ` : '') + flow(value, inner),
    )
    const at = last?.end ?? parent.end - 1
    return spliced(text, { start: at, end: at }, [...(last ? [''] : []), ...written].join(`,${lead ?? ' '}`))
  }
  const [mark, at] = [markOf(text, parent, last), lineEnd(text, last.end)]
  const lead = `\n${' '.repeat(mark - lineStart(text, mark))}`
  return spliced(
    text,
    { start: at, end: at },
    added.map(([key, value]) => lead + block(text, mark, parent, key, value)).join(''),
  )
}

function withoutLines(text: string, { start, end }: Span): string {
  const [from, to] = [lineStart(text, start), lineEnd(text, end)]
  return spliced(text, to === text.length ? { start: Math.max(0, from - 1), end: to } : { start: from, end: to + 1 })
}

export function withoutChild(text: string, parent: Branch, child: Child): string {
  if (!parent.isFlow) return withoutLines(text, { start: markOf(text, parent, child), end: child.end })
  const comma = /^\s*, ?/.exec(text.slice(child.end))?.[0] ?? ''
  const span = { start: child.start, end: child.end + comma.length }
  const hasOwnLines = leadOf(text, child) !== null && !text.slice(span.end, lineEnd(text, span.end)).trim()
  const rest = hasOwnLines ? withoutLines(text, span) : spliced(text, span)
  const previous = comma ? undefined : parent.children.findLast(({ start }) => start < child.start)
  return previous ? rest.slice(0, previous.end) + rest.slice(previous.end).replace(/^\s*,( (?=[\]}]))?/, '') : rest
}

function childAt(node: Node | undefined, step: Path[number] | undefined): Child | undefined {
  return typeof step === 'number' ? childrenOf(node)[step] : childrenOf(node).find(({ key }) => key === step)
}

export function nodeIn(text: string, syntax: Syntax, path: Path): Node | undefined {
  const root = parse(text, syntax)
  return path.reduce((node: Node | undefined, step) => childAt(node, step)?.node, 'kind' in root ? root : undefined)
}

/** Whether a list or a map has YAML comments, which writing it anew would lose. */
export function hasComments(text: string, { node, start, end }: Child): boolean {
  const leaves = (each: Node): Node[] =>
    each.kind === 'leaf' ? [each] : each.children.flatMap((child) => leaves(child.node))
  if (node.kind === 'leaf') return false
  const values = leaves(node).filter((leaf) => leaf.start >= start && leaf.end <= end)
  const between = values.reduceRight(
    (rest, leaf) => spliced(rest, leaf),
    text.slice(0, node.isFlow ? end : lineEnd(text, end)),
  )
  return /\s#/.test(between.slice(start))
}

/** Moves an item of the list at a path, with its comments. */
export function withItemMoved(text: string, syntax: Syntax, path: Path, from: number, to: number): string {
  const list = nodeIn(text, syntax, path)
  if (list?.kind !== 'list') return text
  return reordered(
    text,
    list.children.map((item) => spanOf(text, list, item)),
    from,
    to,
  )
}

/** Sets, adds or with `undefined` removes the value at a path, and leaves all other text as it is. */
export function withValueAt(text: string, syntax: Syntax, path: Path, value: unknown): string {
  const parent = nodeIn(text, syntax, path.slice(0, -1))
  if (!parent || parent.kind === 'leaf') return text
  const child = childAt(parent, path.at(-1))
  if (value !== undefined) {
    return child ? withValue(text, parent, child, value) : withChildren(text, parent, [[String(path.at(-1)), value]])
  }
  if (!child) return text
  const isLast = parent.children.length === 1 && path.length > 1 && !parent.isFlow
  return isLast ? withValueAt(text, syntax, path.slice(0, -1), undefined) : withoutChild(text, parent, child)
}

/** Edits one node's text alone, since a large file is slow to parse again for each step. */
export function withinNode(text: string, node: Span, edit: (own: string) => string): string {
  const before = text.slice(lineStart(text, node.start), node.start).replace(/\S/g, ' ')
  const end = text.slice(node.end, lineEnd(text, node.end)).trim().startsWith('#') ? lineEnd(text, node.end) : node.end
  return spliced(text, { start: node.start, end }, edit(before + text.slice(node.start, end)).trimStart())
}
