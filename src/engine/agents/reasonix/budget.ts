import { sum } from '../../../domain/model/statistics'
import type { Budget } from '../budgets'
import { LONGEST } from './loader'

/** In code points, less the fence around the list. */
const ROOM = 4000 - 7
/** Rather than cut descriptions shorter than this, it leaves skills out. */
const SHORTEST = 24
/** The line that then tells the model to search for the rest. */
const MORE = 106
const TAG = 13
/** Its own skills: the name, whether that is tagged, and the description's length. */
const BUILT_IN = [
  ...[['explore', TAG, 69] as const, ['init', 0, 94] as const, ['install-capability', 0, 82] as const],
  ...[['reasonix-guide', 0, 107] as const, ['research', TAG, 85] as const, ['review', TAG, 106] as const],
  ...[['security-review', TAG, 81] as const, ['test', 0, 72] as const],
]

/** It cuts all descriptions to the one length at which the list fits. */
export const budget: Budget = (skills) => {
  const entries = [
    ...BUILT_IN.map(([name, tag, length]) => ({ name, label: name.length + tag, length, isOwn: true })),
    ...skills.map(({ name, description, preview }) => {
      const label = name.length + (preview.startsWith(`- ${name} [`) ? TAG : 0)
      return { name, label, length: [...description].length, isOwn: false }
    }),
  ].toSorted((a, b) => (a.name < b.name ? -1 : 1))
  const keptAt = (most: number, { label, length }: (typeof entries)[number]): number =>
    Math.min(length, most, LONGEST - label)
  const sizesAt = (most: number): number[] => entries.map((entry) => entry.label + keptAt(most, entry) + 6)
  let most = LONGEST
  while (most > SHORTEST && sum(sizesAt(most)) > ROOM) most -= 1

  const sizes = sizesAt(most)
  let left = sum(sizes) > ROOM ? ROOM - MORE : ROOM
  const listed = entries.filter((_, index) => (left -= sizes[index] ?? 0) >= 0)
  const cut = listed.filter((entry) => !entry.isOwn && keptAt(most, entry) < entry.length)
  return {
    dropped: entries.slice(listed.length).flatMap(({ name, isOwn }) => (isOwn ? [] : name)),
    cut: cut.map(({ name }) => name),
    cutAt: Math.max(0, ...cut.map((entry) => keptAt(most, entry) - 1)),
  }
}
