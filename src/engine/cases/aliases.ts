import { childrenOf, toJson, type Node, type Span } from './tree'
import { spliced } from './tree-edit'

const overlap = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end

function aliasesIn(node: Node): Node[] {
  return node.anchor ? [node] : childrenOf(node).flatMap((child) => aliasesIn(child.node))
}

/** On one line. A number stays as it was typed. */
function flowOf(node: Node): string {
  if (node.kind === 'leaf') return typeof node.value === 'string' ? JSON.stringify(node.value) : (node.text ?? 'null')
  const items = node.children.map(({ key, node: value }) =>
    node.kind === 'map' ? `${/^\w+$/.test(key) ? key : JSON.stringify(key)}: ${flowOf(value)}` : flowOf(value),
  )
  return node.kind === 'map' ? `{${items.join(', ')}}` : `[${items.join(', ')}]`
}

/** Writes out each YAML alias that is in one of these spans, or refers to one, so that an edit there changes one case. */
export function withoutAliases(text: string, root: Node, edited: readonly Span[]): string {
  const isShared = (alias: Node): boolean =>
    edited.some((span) => overlap(span, alias) || overlap(span, alias.anchor ?? alias))
  return aliasesIn(root)
    .filter(isShared)
    .reduceRight((rest, alias) => {
      // Throws if the alias expands to too much to write out.
      toJson(alias)
      return spliced(rest, alias, flowOf(alias))
    }, text)
}
