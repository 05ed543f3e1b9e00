// How an edit to a case's turns, answers or simulated user is written into the case as it stands.
import { fieldsOf, type CaseFields } from '../../domain/judge/case-fields'
import type { Case } from '../../domain/model/case'
import { EXPECTATION_KINDS } from '../../domain/model/expectation'
import { refusal } from '../../messages/problem'
import { Keyed } from './keyed'
import { turnsOf, type Field, type WrittenTurn } from './keys'
import { Reports } from './reports'
import { childrenOf, nodeAt, textAt, type Child, type Node, type Syntax } from './tree'
import { hasComments, type Path } from './tree-edit'

interface Step {
  readonly path: Path
  readonly value?: unknown
}

/** The fields as they are written, and as they are to be. What these steps write is taken out of the second. */
type Values = readonly [old: Map<Field, unknown>, wanted: Map<Field, unknown>]

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

function rewritten(text: string, child: Child | undefined, path: Path, value: unknown): Step {
  if (child && value !== undefined && hasComments(text, child))
    throw refusal('case-edit.loses-comments', { key: String(path[0]) })
  return { path, value }
}

function turnSteps(text: string, item: Child, path: Path, before: WrittenTurn, after: WrittenTurn): Step[] {
  if (isSame(before, after)) return []
  if (item.node.kind === 'leaf') return [{ path, value: after.expected ? after : after.request }]
  const request = before.request === after.request ? [] : [{ path: [...path, 'request'], value: after.request }]
  if (isSame(before.expected, after.expected)) return request
  const keyed = new Keyed(item.node, new Reports('', true))
  // A sentence for the tester has become an item of the checklist.
  if (keyed.best('expected_result')) return [rewritten(text, item, path, after)]
  const changed = EXPECTATION_KINDS.filter((kind) => !isSame(before.expected?.[kind], after.expected?.[kind]))
  const hasNest = nodeAt(item.node, 'expected') !== undefined
  const added = changed.filter((kind) => !hasNest && !keyed.best(kind))
  const nest = Object.fromEntries(added.map((kind) => [kind, after.expected?.[kind]]))
  return [
    ...request,
    ...(added.length > 0 ? [{ path: [...path, 'expected'], value: nest }] : []),
    ...changed.flatMap((kind) => {
      const found = keyed.best(kind)
      const own = [...path, ...(found?.path ?? ['expected', kind])]
      return added.includes(kind) ? [] : rewritten(text, found, own, after.expected?.[kind])
    }),
  ]
}

function listSteps(text: string, list: Node, before: readonly WrittenTurn[], after: readonly WrittenTurn[]): Step[] {
  const items = childrenOf(list)
  const kept = after.flatMap((turn, index) => {
    const [item, old] = [items[index], before[index]]
    return item && old ? turnSteps(text, item, ['turns', index], old, turn) : { path: ['turns', index], value: turn }
  })
  const gone = [...items.keys()].slice(after.length).reverse()
  return [...kept, ...gone.map((index) => ({ path: ['turns', index] }))]
}

function turnsSteps(text: string, node: Node, fields: readonly CaseFields[], values: Values, syntax: Syntax): Step[] {
  const [old, wanted] = values
  const keyed = new Keyed(node, new Reports('', false))
  const [before = [], after = []] = fields.map(turnsOf)
  const [list, prompt] = [nodeAt(node, 'turns'), keyed.best('prompt')]
  const needsTurns = wanted.get('turns') !== undefined
  wanted.delete('turns')
  if (list?.kind === 'list' && list.children.every(({ node }) => node.kind === 'leaf' || textAt(node, 'request'))) {
    wanted.delete('follow_ups')
    if (prompt?.key === 'turns') wanted.delete('prompt')
    // The list may follow the prompt, and leave out the first turn.
    const skipped = before.length - list.children.length
    if (skipped === 0 || !after[0]?.expected) return listSteps(text, list, before.slice(skipped), after.slice(skipped))
    return [rewritten(text, keyed.best('turns'), ['turns'], after)]
  }
  if (!needsTurns || keyed.best('turns')) {
    // Another tool's list keeps its shape, so only its messages can change.
    for (const [index, each] of values.entries())
      each.set('follow_ups', fields[index]?.followUps.length ? fields[index].followUps : undefined)
    return []
  }
  for (const found of keyed.all('follow_ups')) rewritten(text, found, found.path, after)
  // Other tools need the prompt in their JSON, and a comment on it must stay.
  const isKept = !prompt || syntax === 'json' || /^[ \t]*#/.test(text.slice(prompt.end, prompt.end + 200))
  if (!isKept) wanted.set('prompt', undefined)
  old.set('follow_ups', fields[0]?.followUps)
  return [{ path: ['turns'], value: after }]
}

export function dialogueSteps(
  text: string,
  node: Node,
  { before, after }: { readonly before: Case; readonly after: CaseFields },
  values: Values,
  syntax: Syntax,
): Step[] {
  const [old, wanted] = values
  const own = (['answers', 'user'] as const).flatMap((field) => {
    const [was, value] = [old.get(field), wanted.get(field)]
    wanted.delete(field)
    const child = childrenOf(node).find(({ key }) => key === field)
    // One under another tool's name keeps its shape, and the case has to move.
    const isForeign = was !== undefined && !child
    return isSame(was, value) || isForeign ? [] : rewritten(text, child, [field], value)
  })
  return [...turnsSteps(text, node, [fieldsOf(before), after], values, syntax), ...own]
}
