import { phrase } from '../../../messages/phrase'
import type { ReadCase } from '../format'
import { foreignLosses, json, standalone, usedBeyond, type Losses, type Written } from '../writing'

export function writeTriggerSet(cases: readonly ReadCase[], _: string, losses: Losses): Written {
  const queries = cases.flatMap((each) => {
    const isOpen = each.expect === 'unspecified'
    losses.add(
      isOpen ? [phrase('case-export.boundary')] : [...usedBeyond(standalone(each), []), ...foreignLosses(each)],
    )
    return isOpen ? [] : [{ query: each.prompt, should_trigger: each.expect === 'trigger' }]
  })
  return { files: { 'trigger-evals.json': json(queries) }, count: queries.length }
}
