import { groupBy } from '../model/group'
import type { Revision } from '../model/skill'
import type { Target } from '../model/target'
import type { Digest } from './digest'
import { byCase, figuresOf, type Figures } from './figures'

/** The tests of one revision on one target. */
export interface TrendPoint extends Pick<Figures, 'triggerRate' | 'meanScore'> {
  readonly revision: Revision
  readonly target: Target
}

/** Oldest first. `digests` are too. */
export function trendOf(digests: readonly Digest[]): TrendPoint[] {
  return [...groupBy(digests, ({ revision }) => revision.id).values()]
    .flatMap((own) => [...groupBy(own, ({ target }) => target.key).values()])
    .flatMap((own) =>
      own.slice(0, 1).map(({ revision, target }) => {
        const { triggerRate, meanScore } = figuresOf(byCase(own))
        return { revision, target, triggerRate, meanScore }
      }),
    )
}
