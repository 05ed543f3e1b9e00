import { fieldsOf, type CaseFields } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import type { Case } from '../../domain/model/case'
import { refusal } from '../../messages/problem'
import { dialogueSteps } from './dialogue-edit'
import { Keyed, textKeyOf, type Found } from './keyed'
import { keyFor, LABELS, labelUnder, moveRemark, plainKey, valuesOf, writtenValues, type Field } from './keys'
import { Reports } from './reports'
import { childrenOf, nodeAt, type Node, type Span, type Syntax } from './tree'
import { hasComments, withinNode, withItemMoved, withValueAt, type Path } from './tree-edit'

/** Sets a value, moves an item of a list, or with neither removes what is there. */
interface Step {
  readonly path: Path
  readonly value?: unknown
  readonly move?: readonly [from: number, to: number]
}

/** Other tools expect one value under these. */
const HOLDS_ONE = ['category', 'expectedscript', 'type', 'kind', 'fixture']

const PLAIN_LISTS = [
  'contains',
  'not_contains',
  'matches',
  'not_matches',
  'tool_used',
  'tool_not_used',
  'checklist',
] as const

/** How many items two lists share at their start, and how many more at their end. */
function sharedEnds(before: readonly string[], after: readonly string[]): [number, number] {
  const most = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < most && before[head] === after[head]) head++
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return [head, tail]
}

/** For each new item, the old one that it is: by its text, or reworded in its place. Undefined for one that is added. */
function originsOf(before: readonly string[], after: readonly string[]): (number | undefined)[] {
  const free = new Set(before.keys())
  const take = (index: number | undefined): number | undefined => (free.delete(index ?? -1) ? index : undefined)
  const same = after.map((text) => take([...free].find((index) => before[index] === text)))
  let previous = -1
  return same.map((found) => {
    const origin = found ?? take(previous + 1)
    previous = origin ?? previous
    return origin
  })
}

/** Item by item, so that each keeps its comments and its own keys, wherever it goes. */
function listSteps(found: Found, before: readonly string[], after: readonly string[]): Step[] {
  const { path, node, places } = found
  const items = childrenOf(node)
  // Typed assertions may stand between the items.
  const at = (index: number): number =>
    places ? (places[index] ?? (places.at(-1) ?? 0) + index - items.length) : index
  if (after.length === 0 && !places) return before.length === 0 ? [] : [{ path }]
  if (node.kind !== 'list' || items.length !== before.length) {
    if (JSON.stringify(before) === JSON.stringify(after)) return []
    return [{ path, value: node.kind === 'leaf' && after.length === 1 ? after[0] : after }]
  }
  let count = before.length
  const origins = originsOf(before, after).map((origin) => origin ?? count++)
  const sets = origins.flatMap((origin, index): Step[] => {
    const key = items[origin] && textKeyOf(found, items[origin].node)
    return before[origin] === after[index]
      ? []
      : [{ path: [...path, at(origin), ...(key ? [key] : [])], value: after[index] }]
  })
  const removals = [...before.keys()].filter((index) => !origins.includes(index)).reverse()
  const order = origins.toSorted((a, b) => a - b)
  const moves = origins.flatMap((origin, to): Step[] => {
    const from = order.indexOf(origin)
    order.splice(to, 0, ...order.splice(from, 1))
    return from === to ? [] : [{ path, move: [from, to] }]
  })
  return [...sets, ...removals.map((index) => ({ path: [...path, at(index)] })), ...(places ? [] : moves)]
}

/** A list may be spread over several keys, such as `expected_behavior` and `success_criteria`. Each item stays under its own. */
function spreadSteps(keyed: Keyed, places: readonly Found[], after: readonly string[], fresh: Path): Step[] {
  const held = places.map((place) => keyed.itemsOf(place))
  const owners = held.flatMap((items, index) => items.map(() => index))
  const [head, tail] = sharedEnds(held.flat(), after)
  const ownerOf = (index: number): number =>
    (index >= after.length - tail
      ? owners.at(index - after.length)
      : owners[Math.min(index, Math.max(head, owners.length - tail) - 1)]) ?? 0
  return places.flatMap((place, index) => {
    const own = after.filter((_, at) => ownerOf(at) === index)
    const rest = HOLDS_ONE.includes(plainKey(place.key)) && places.length === 1 ? own.splice(1) : []
    return [...listSteps(place, held[index] ?? [], own), ...(rest.length > 0 ? [{ path: fresh, value: rest }] : [])]
  })
}

export interface Writing {
  readonly syntax: Syntax
  readonly skillName: string | null
  /** The key that other cases in the file use for a field. */
  readonly spelling: (field: Field) => string | undefined
  /** The label is written even where it would be assumed. */
  readonly isLabelled?: boolean
}

/** Rewrites the keys of one case that differ, under the names that they already have. */
export function withFields(text: string, node: Node, before: Case, after: CaseFields, writing: Writing): string {
  const { syntax, skillName } = writing
  const keyed = new Keyed(node, new Reports('', false))
  const [old, wanted] = [writtenValues(before, after, skillName), valuesOf(after)]
  if (writing.isLabelled && before.isAssumed) old.delete('should_trigger')
  if (keyed.text('prompt') !== before.prompt) moveRemark(old, before, after)
  const owner = keyed.best('skill_triggered')
  if (owner && after.expect === 'unspecified') old.delete('skill_triggered')
  else if (owner && before.expect !== after.expect) {
    const nobody = owner.key === 'skill_triggered' ? 'none' : null
    const name = wanted.get('skill_triggered') ?? (after.expect === 'trigger' ? skillName : nobody)
    old.set('skill_triggered', '')
    wanted.set('skill_triggered', name)
    if (!keyed.best('should_trigger')) old.set('should_trigger', wanted.get('should_trigger'))
  } else if (owner && old.get('skill_triggered') && !wanted.get('skill_triggered')) old.delete('should_trigger')

  // What a typed assertion or a default gives is not the case's own to write.
  for (const kind of PLAIN_LISTS) {
    const [own, had] = [keyed.list(kind), (old.get(kind) ?? []) as string[]]
    for (const values of had.every((each) => own.includes(each)) ? [] : [old, wanted]) {
      const left = ((values.get(kind) ?? []) as string[]).filter((each) => own.includes(each) || !had.includes(each))
      values.set(kind, left.length > 0 ? left : undefined)
    }
  }

  // Files that are written in the case are not among its fixtures, and must outlast an edit of those.
  const inline = keyed.inlineFiles()
  for (const values of inline.length > 0 ? [old, wanted] : [])
    values.set('fixtures', [...inline, ...((values.get('fixtures') ?? []) as string[])])

  const spoken: Step[] = dialogueSteps(text, node, { before, after }, [old, wanted], syntax)
  const hasNest = nodeAt(node, 'expected')?.kind === 'map'
  const steps = [...wanted].flatMap(([field, value]): Step[] => {
    if (JSON.stringify(old.get(field)) === JSON.stringify(value)) return []
    const key = writing.spelling(field) ?? keyFor(field, syntax)
    const isNested = hasNest && after.expectations.some(({ kind }) => kind === field)
    const fresh = isNested ? ['expected', key] : [key === 'expected' && hasNest ? field : key]
    const places = keyed.all(field)
    if (field === 'should_trigger' && places.length > 0)
      return places.map(({ key: own, path }) => ({ path, value: LABELS[labelUnder(own, after.expect)] }))
    const isList = !/^(tool_order|file_|command_)/.test(field) && Array.isArray(value ?? old.get(field))
    if (isList && places.length > 0)
      return spreadSteps(keyed, places, (value ?? []) as string[], [keyFor(field, syntax)])
    const place = keyed.best(field)
    if (!place || value === undefined) return [{ path: place?.path ?? fresh, value }]
    const items = childrenOf(place.node).map((item) => item.node.kind === 'leaf' && item.node.text)
    const isItemwise = place.node.kind === 'list' && JSON.stringify(items) === JSON.stringify(old.get(field))
    if (isItemwise && Array.isArray(value)) return listSteps(place, items as string[], value as string[])
    if (hasComments(text, place)) throw refusal('case-edit.loses-comments', { key: place.key })
    return [{ path: place.path, value }]
  })
  // A key is added before another goes, or the map that holds both could go with it.
  const turn = ({ value, move }: Step): number => (move ? 2 : Number(value === undefined))
  return withinNode(text, node, (own) =>
    [...spoken, ...steps]
      .toSorted((a, b) => turn(a) - turn(b))
      .reduce(
        (now, { path, value, move }) =>
          move ? withItemMoved(now, syntax, path, ...move) : withValueAt(now, syntax, path, value),
        own,
      ),
  )
}

/** The parts of a case's text that `withFields` may change. A map that may get a key counts by its start. */
export function editedSpans(node: Node, before: Case, after: CaseFields): Span[] {
  const keyed = new Keyed(node, new Reports('', false))
  const old = valuesOf(fieldsOf(before))
  const changed = [...valuesOf(after)].filter(
    ([field, value]) => JSON.stringify(old.get(field)) !== JSON.stringify(value),
  )
  const places = changed.flatMap(([field]) => keyed.all(field))
  const isNested = changed.some(([field]) => field in KINDS)
  const maps = [...places.map(({ path }) => path.slice(0, -1)), ...(isNested ? [['expected']] : [])].flatMap(
    ([key]) => (key && nodeAt(node, String(key))) || [],
  )
  const own = places.filter(({ start }) => start >= node.start && start <= node.end)
  return [...own, ...[node, ...maps].map(({ start }) => ({ start, end: start }))]
}
