import type { Judgement } from '../judge/judgement'
import { isNamedBy, type Column } from '../model/column'
import { standingSamples, type Sampling } from './sampling'

/** What an explicit invocation shows about a case that did not trigger. Null while it shows nothing. */
export function explainExplicit({
  outcome,
  result,
}: Pick<Judgement, 'outcome' | 'result'>): 'instructions' | 'description' | null {
  if (outcome !== 'loaded' || result === 'not-measured') return null
  return result === 'fail' ? 'instructions' : 'description'
}

export type Remark = 'nothing-loaded' | 'no-description'

/** What explains a column's misses as a whole. */
export function remarksOn(sampling: Sampling, column: Column): Remark[] {
  const positive = new Set(sampling.cases.filter(({ expect }) => expect === 'trigger').map(({ id }) => id))
  const tests = standingSamples(sampling).filter(
    ({ target, purpose }) => isNamedBy(column, target) && purpose === 'test',
  )
  const misses = tests.filter(({ caseId, triggering }) => positive.has(caseId) && triggering === 'fail')
  const hasNoLoad = misses.length > 0 && !tests.some(({ outcome }) => outcome === 'loaded')
  return [
    ...(hasNoLoad ? (['nothing-loaded'] as const) : []),
    ...(misses.some(({ lacksDescription }) => lacksDescription) ? (['no-description'] as const) : []),
  ]
}
