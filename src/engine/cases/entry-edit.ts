import type { CaseFields } from '../../domain/case-fields'
import { Keyed, Reports, TEXT_KEYS, type Found } from './keyed'
import { keyFor, plainKey, valuesOf, type Field } from './keys'
import { childrenOf, nodeAt, textAt, type Node, type Syntax } from './tree'
import { withinNode, withValueAt, type Path } from './tree-edit'

type Step = readonly [Path, unknown]

/** Other tools expect one value under these. */
const HOLDS_ONE = ['category', 'expectedscript']

/** How many items two lists share at their start, and how many more at their end. */
function sharedEnds(before: readonly string[], after: readonly string[]): [number, number] {
  const most = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < most && before[head] === after[head]) head++
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return [head, tail]
}

/** Item by item, so that the others keep their comments and their own keys. */
function listSteps({ path, node }: Found, before: readonly string[], after: readonly string[]): Step[] {
  const items = childrenOf(node)
  if (after.length === 0) return before.length === 0 ? [] : [[path, undefined]]
  if (node.kind !== 'list' || items.length !== before.length) {
    if (JSON.stringify(before) === JSON.stringify(after)) return []
    return [[path, node.kind === 'leaf' && after.length === 1 ? after[0] : after]]
  }
  const [head, tail] = sharedEnds(before, after)
  const surplus = Math.max(0, before.length - after.length)
  const sets = after
    .slice(head, before.length < after.length ? undefined : after.length - tail)
    .map((text, offset): Step => {
      const key = TEXT_KEYS.find((each) => textAt(items[head + offset]?.node, each))
      return [[...path, head + offset, ...(key ? [key] : [])], text]
    })
  return [...sets, ...Array.from({ length: surplus }, (): Step => [[...path, after.length - tail], undefined])]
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
    return [...listSteps(place, held[index] ?? [], own), ...(rest.length > 0 ? [[fresh, rest] as const] : [])]
  })
}

export interface Writing {
  readonly syntax: Syntax
  readonly skillName: string | null
  /** The key that other cases in the file use for a field. */
  readonly spelling: (field: Field) => string | undefined
  /** The list that holds the case says whether it should trigger. */
  readonly isListed: boolean
}

/** Rewrites the keys of one case that differ, under the names that they already have. */
export function withFields(text: string, node: Node, before: CaseFields, after: CaseFields, writing: Writing): string {
  const { syntax, skillName } = writing
  const keyed = new Keyed(node, new Reports('', false))
  const [old, wanted] = [valuesOf(before), valuesOf(after)]
  const owner = keyed.best('skill_triggered')
  if (owner && before.expect !== after.expect) {
    const nobody = owner.key === 'skill_triggered' ? 'none' : null
    const name = wanted.get('skill_triggered') ?? (after.expect === 'trigger' ? skillName : nobody)
    old.set('skill_triggered', '')
    wanted.set('skill_triggered', after.expect === 'unspecified' ? undefined : name)
    if (!keyed.best('should_trigger')) old.set('should_trigger', wanted.get('should_trigger'))
  } else if (owner && old.get('skill_triggered') && !wanted.get('skill_triggered')) old.delete('should_trigger')
  if (writing.isListed && !keyed.best('should_trigger')) old.set('should_trigger', wanted.get('should_trigger'))

  const hasNest = nodeAt(node, 'expected')?.kind === 'map'
  const steps = [...wanted].flatMap(([field, value]): Step[] => {
    if (JSON.stringify(old.get(field)) === JSON.stringify(value)) return []
    const key = writing.spelling(field) ?? keyFor(field, syntax)
    const isNested = hasNest && after.expectations.some(({ kind }) => kind === field)
    const fresh = isNested ? ['expected', key] : [key === 'expected' && hasNest ? field : key]
    const places = keyed.all(field)
    const isList = !/^(tool_order|file_|command_)/.test(field) && Array.isArray(value ?? old.get(field))
    if (isList && places.length > 0)
      return spreadSteps(keyed, places, (value ?? []) as string[], [keyFor(field, syntax)])
    return [[keyed.best(field)?.path ?? fresh, value]]
  })
  // A key is added before another goes, or the map that holds both could go with it.
  const ordered = steps.toSorted(([, a], [, b]) => Number(a === undefined) - Number(b === undefined))
  return withinNode(text, node, (own) =>
    ordered.reduce((now, [path, value]) => withValueAt(now, syntax, path, value), own),
  )
}
