import type { LibraryRun } from '../domain/model/library'
import { sum } from '../domain/model/statistics'
import { slotsOf, spareSlots, type Sampling } from '../domain/results/sampling'
import { percentOf } from './figures'
import { say } from './say'

const saved = (count: number, of: number): string =>
  say('stopping.saved', { count, of, percent: percentOf(count / of) })

/** Null if every sample was needed. */
export function savingText(samplings: readonly Sampling[]): string | null {
  const count = sum(samplings.map((each) => spareSlots(each).length))
  if (count === 0) return null
  const of = sum(samplings.map(({ cases, plan }) => slotsOf(cases, plan.agents, plan.sampling).length))
  return saved(count, of)
}

/** The same, for a board's sampling of many skills. */
export function librarySavingText({ legs, spare }: LibraryRun): string | null {
  return spare ? saved(spare, sum(legs.map(({ size }) => size))) : null
}

/** Of the numbers of one cell's samples that are not needed, which are its last. */
export function spareLabel(numbers: readonly number[]): string {
  const [first, last] = [numbers[0], numbers.at(-1)]
  return first === last ? say('stopping.sample', { number: first }) : say('stopping.samples', { first, last })
}
