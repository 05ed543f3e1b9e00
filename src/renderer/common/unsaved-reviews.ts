// The reviews that the tester has saved, and that the database is not known to have.
import { attemptsOf, type Attempt } from '../../domain/model/run'
import { useStore } from '../store'

/** By attempt id, with how many reviews the attempt had before. */
const unsaved = new Map<string, { readonly before: number; readonly answered: Promise<unknown> }>()

export const hasUnsavedReviews = (): boolean => unsaved.size > 0

export const whenReviewsAnswered = (): Promise<unknown> =>
  Promise.all([...unsaved.values()].map(({ answered }) => answered))

export function noteSaving({ id, reviews }: Attempt, saving: Promise<boolean>): Promise<boolean> {
  unsaved.set(id, { before: reviews.length, answered: saving.then((isSaved) => isSaved && unsaved.delete(id)) })
  return saving
}

// A call can fail after its review is in, as when the next agent does not start.
useStore.subscribe(({ engine }) => {
  if (unsaved.size === 0 || !engine?.walk) return
  for (const { id, reviews } of attemptsOf(engine.walk.run))
    if (reviews.length > (unsaved.get(id)?.before ?? Infinity)) unsaved.delete(id)
})
