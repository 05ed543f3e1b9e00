// The expectations that a case's own keys state.
import { KINDS } from '../../domain/judge/expectations'
import { stepsOf } from '../../domain/judge/expectations/steps'
import { EXPECTATION_KINDS, type Expectation, type ExpectationKind } from '../../domain/model/expectation'
import { detailPhrase } from '../../messages/expectation'
import { phrase } from '../../messages/phrase'
import { Keyed } from './keyed'
import { Reports } from './reports'
import { childrenOf, toJson, type Child, type Node } from './tree'

/** `key: text` for each value under each key. A map under a key is a schema. */
function linesIn(map: Node): string[] {
  return childrenOf(map).flatMap(({ key, node }) =>
    (node.kind === 'list' ? node.children.map((item) => item.node) : [node]).map(
      (value) => `${key}: ${value.kind === 'leaf' ? (value.text?.trim() ?? '') : toJson(value)}`,
    ),
  )
}

/** Each of their values has several lines. */
const WITH_SETTINGS: readonly ExpectationKind[] = [
  'command_passes',
  'checker_passes',
  'reply_count',
  'tool_count',
  'mock_called',
  'mock_not_called',
]

/** An expectation on files, or a count, may be written with keys, and is kept as the lines of text that say the same. */
function deliveryValues(kind: ExpectationKind, found: Child, keyed: Keyed): string[] {
  const items = found.node.kind === 'list' ? found.node.children : [found]
  const values = items.map(({ node, line }) =>
    node.kind === 'map' ? linesIn(node) : [keyed.textOf({ ...found, node, line }) ?? []].flat(),
  )
  if (kind === 'page_works') return [values.flat().join('\n')].filter(Boolean)
  return WITH_SETTINGS.includes(kind) ? values.map((lines) => lines.join('\n')).filter(Boolean) : values.flat()
}

function valuesOfKind(kind: ExpectationKind, keyed: Keyed): string[] {
  if (kind === 'json') return keyed.answers(kind).includes(true) ? ['true'] : []
  return keyed.all(kind).flatMap((found) => {
    if (KINDS[kind].about === 'files' || WITH_SETTINGS.includes(kind)) return deliveryValues(kind, found, keyed)
    if (kind === 'schema' && found.node.kind === 'map') return toJson(found.node)
    if (KINDS[kind].isSingle) return keyed.textOf(found) ?? []
    const items = keyed.itemsOf(found)
    if (!kind.endsWith('_order')) return items
    const orders = items.every((item) => stepsOf(item).length > 1) ? items : [items.join('>')]
    return orders.map((order) => stepsOf(order).join(' > '))
  })
}

/** One that is not valid is reported and kept, so that its case cannot pass without it. */
export function expectationsIn(keyed: Keyed, reports: Reports): Expectation[] {
  const kinds = EXPECTATION_KINDS.filter((kind) => kind !== 'skill_triggered' && keyed.all(kind).length > 0)
  return kinds.flatMap((kind) =>
    valuesOfKind(kind, keyed).map((value) => {
      const fault = KINDS[kind].fault?.(value)
      if (fault)
        reports.fault(
          keyed.best(kind)?.line ?? 1,
          phrase('case-file.bad-expectation', {
            fault: detailPhrase({ code: 'fault', kind, fault }),
          }),
        )
      return { kind, value }
    }),
  )
}
