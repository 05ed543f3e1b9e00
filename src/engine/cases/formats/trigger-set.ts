import type { ReadCase } from '../format'
import { foreignLosses, json, standalone, usedBeyond, type Losses, type Written } from '../writing'

export function writeTriggerSet(cases: readonly ReadCase[], _: string, losses: Losses): Written {
  const queries = cases.flatMap((each) => {
    const isOpen = each.expect === 'unspecified'
    losses.add(
      isOpen
        ? ['boundary cases, for which a trigger set has no word']
        : [...usedBeyond(standalone(each), []), ...foreignLosses(each)],
    )
    return isOpen ? [] : [{ query: each.prompt, should_trigger: each.expect === 'trigger' }]
  })
  return { files: { 'trigger-evals.json': json(queries) }, count: queries.length }
}
