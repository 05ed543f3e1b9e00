import { useEffect, useEffectEvent, useState } from 'react'
import { shownRuling } from '../../domain/model/ruling'
import type { Attempt } from '../../domain/model/run'
import { withAllTicked } from './Expectations'
import type { ReviewState } from './use-review'

export interface AllMet {
  /** Undefined where there is no checklist to tick, or the tester or a model has marked an item as not met. */
  readonly affirm: (() => void) | undefined
  /** Every item is ticked, and the score will save the review. */
  readonly awaitsScore: boolean
}

/** One key by which the tester says that every item is met. With the score, in either order, it saves the review. */
export function useAllMet(review: ReviewState, attempt: Attempt | undefined): AllMet {
  const [affirmed, setAffirmed] = useState<string>()
  const { ticks, score } = review.draft
  const isAffirmed = attempt !== undefined && affirmed === attempt.id
  const isAllTicked = ticks.length > 0 && ticks.every(Boolean)
  const awaitsScore = isAffirmed && isAllTicked && score === null && attempt.case.expect !== 'no-trigger'
  // The verdict follows from the ticks, so saving waits until they are in the draft.
  const finish = useEffectEvent(() => {
    setAffirmed(undefined)
    if (isAllTicked) review.save()
  })
  useEffect(() => {
    if (isAffirmed && !awaitsScore) queueMicrotask(finish)
  }, [isAffirmed, awaitsScore])

  const all = attempt ? withAllTicked(attempt.case, ticks, shownRuling(attempt)) : []
  function affirm(): void {
    review.edit({ ticks: all })
    setAffirmed(attempt?.id)
  }
  return { affirm: all.length > 0 && all.every(Boolean) ? affirm : undefined, awaitsScore }
}
