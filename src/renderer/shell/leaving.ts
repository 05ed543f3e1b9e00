import { hasUnsavedDrafts, saveDraftsAgain } from '../common/drafts'
import { hasUnsavedReviews, whenReviewsAnswered } from '../common/unsaved-reviews'
import { desktop } from '../connection'

/** An engine that has not answered by then may never do so. */
const ANSWER_MS = 12_000

const hasUnsaved = (): boolean => hasUnsavedDrafts() || hasUnsavedReviews()

let state: 'staying' | 'saving' | 'leaving' = 'staying'

// A browser asks in its own words. The desktop first waits for what is on its way, and asks only if that fails.
window.addEventListener('beforeunload', (event) => {
  if (state === 'leaving' || !hasUnsaved()) return
  event.preventDefault()
  if (!desktop || state === 'saving') return
  state = 'saving'
  void Promise.race([
    Promise.all([saveDraftsAgain(), whenReviewsAnswered()]),
    new Promise((resolve) => setTimeout(resolve, ANSWER_MS)),
  ]).then(async () => {
    state = !hasUnsaved() || (await desktop?.confirmLoss()) ? 'leaving' : 'staying'
    desktop?.leave(state === 'leaving')
  })
})
