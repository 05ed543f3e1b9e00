import { EXPECTS, type Expect } from '../../../../domain/model/case'
import { plainKey } from '../../keys'
import { childrenOf, parse, toJson, type Branch, type Child, type Node, type Syntax } from '../../tree'
import { linesOf, spliced, withChildren, withValueAt } from '../../tree-edit'

/** Where a file holds its cases. */
export interface Shelf {
  readonly list: Branch
  readonly expect: Expect | null
  readonly path: readonly string[]
}

export const LIST_KEYS = ['evals', 'cases', 'tests', 'scenarios', 'tasks', 'testcases', 'queries']
const NAMES: Record<Expect, string> = {
  trigger: 'should_trigger',
  'no-trigger': 'should_not_trigger',
  unspecified: 'boundary',
}

export const holdsShelves = ({ key, node }: Child): boolean =>
  node.kind === 'map' && /^trigger(s|tests)$/.test(plainKey(key))

export function labelOfList(key: string): Expect | undefined {
  return EXPECTS.find((expect) => plainKey(NAMES[expect]) === plainKey(key).replace(/prompts$/, ''))
}

export function shelvesOf(root: Node, above: readonly string[] = []): Shelf[] {
  if (root.kind === 'list') return [{ list: root, expect: null, path: above }]
  // Alone, `boundary` is as likely a map's.
  const isOfTriggering = childrenOf(root).some(({ key }) => (labelOfList(key) ?? 'unspecified') !== 'unspecified')
  return childrenOf(root).flatMap((child): Shelf[] => {
    const [path, list, expect] = [[...above, child.key], child.node, labelOfList(child.key)]
    if (holdsShelves(child)) return shelvesOf(list, path)
    if (list.kind !== 'list') return []
    if (expect && isOfTriggering) return [{ list, expect, path }]
    return LIST_KEYS.includes(plainKey(child.key)) ? [{ list, expect: null, path }] : []
  })
}

/** An item that has left its list, and the lines that it had there if that was a YAML block. */
export interface Taken {
  readonly node: Node
  readonly from: Shelf
  readonly lines: string | null
}

/** Adds to the list of this label, which is begun beside the items' own if there is none. */
export function withShelved(text: string, syntax: Syntax, taken: readonly Taken[], expect: Expect): string {
  const listIn = (now: string): Branch | undefined => {
    const root = parse(now, syntax)
    return 'kind' in root ? shelvesOf(root).find((shelf) => shelf.expect === expect)?.list : undefined
  }
  const path = taken[0]?.from.path
  if (!path) return text
  const values = taken.map(({ node }): unknown => JSON.parse(toJson(node)))
  const key = NAMES[expect] + (/prompts$/i.test(path.at(-1) ?? '') ? '_prompts' : '')
  const known = listIn(text)
  const added = known
    ? withChildren(
        text,
        known,
        values.map((value) => ['', value]),
      )
    : withValueAt(text, syntax, [...path.slice(0, -1), key], values)
  const list = listIn(added)
  if (!list || list.isFlow) return added
  // As they were written, with their comments.
  return list.children.slice(-taken.length).reduceRight((rest, item, index) => {
    const [span, lines] = [linesOf(added, list, item), taken[index]?.lines]
    const marginOf = (block: string): string => /^ */.exec(block)?.[0] ?? ''
    const own = lines?.replace(
      new RegExp(`^${marginOf(lines)}(?=.)`, 'gm'),
      marginOf(added.slice(span.start, span.end)),
    )
    return own ? spliced(rest, span, own) : rest
  }, added)
}
