// What a case asks under other tools' keys: through typed assertions, or in a key that is named as an expectation is.
import { KINDS } from '../../domain/judge/expectations'
import { clip } from '../../domain/model/words'
import { clausesIn, clausesUnder, plainly, wordsKeyOf, type Clause, type Written } from './assertions'
import { leafAt, mapAt, textAt, type Child, type Node } from './tree'

const NAMED_AS_DEMAND =
  /^(_*expect|must|should|assert|forbid|reject|require[ds]_|anti_?pattern|red_?flag|success|acceptance|verif|validat|judge$)|criteria|rubric|checks$|预期|期望|检查|验收|禁止/i
const SAYS_NOTHING = /^(none|null|n\/a|-|)$/i
/** promptfoo's column in a table, such as `icontains: tide`. With no type, it is the whole reply. */
const EXPECTED_COLUMN = /^__expected\d*$/

function assertionOf({ node }: Child): Node {
  const text = node.kind === 'leaf' ? (node.text ?? '') : ''
  const [, type = 'equals', value = text] =
    /^([a-z-]+):\s*([^]*)$/.exec(text) ?? /^((?:is|contains)-json)()$/.exec(text) ?? []
  return mapAt(node.line, [
    ['type', leafAt(node.line, type)],
    ...(value ? [['value', leafAt(node.line, value)] as const] : []),
  ])
}

/** Null for a key that asks nothing. One that no expectation can say becomes items of the checklist. */
export function demandsUnder(child: Child, isAmongExpectations: boolean): Clause[] | null {
  const { key, node } = child
  const item = (value: string): Written => ({ kind: 'checklist', value: clip(value, 1000) })
  if (EXPECTED_COLUMN.test(key)) return clausesIn(assertionOf(child), 'assert') ?? [item(plainly(node))]
  if (!isAmongExpectations && !NAMED_AS_DEMAND.test(key)) return null
  const title = key.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase())
  const ofOne = (each: Node): Clause[] => {
    const value = textAt(each, wordsKeyOf(each) ?? '') || plainly(each)
    // Under `must_not`, an assertion asks the opposite.
    const typed = isAmongExpectations && !/no[t_]|forbid|reject/i.test(key) && clausesIn(each, key)
    return typed || (SAYS_NOTHING.test(value) ? [] : [item(`${title}: ${value}`)])
  }
  const limits = key === 'behavior' && node.kind === 'map' ? node.children.map(clausesUnder) : [null]
  if (!limits.includes(null)) return limits.flatMap((each) => each ?? [])
  return clausesUnder(child) ?? (node.kind === 'list' ? node.children.map((each) => each.node) : [node]).flatMap(ofOne)
}

/** Those that others have not given already. They come first, so that an item which is added stays last. */
export function withDemands(own: readonly Written[], demands: readonly Written[]): Written[] {
  const all = [...own]
  const added = demands.filter(({ kind, value }) => {
    const isNew = !all.some((each) => each.kind === kind && (each.value === value || KINDS[kind].isSingle))
    return isNew && all.push({ kind, value })
  })
  return [...added, ...own]
}
