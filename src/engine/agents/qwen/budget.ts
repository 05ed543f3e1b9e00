import { sum } from '../../../domain/model/statistics'
import type { Budget } from '../budgets'

/** Of 8,000 characters, its own skills take the rest. */
const ROOM = 2130
/** The tags around a preview. */
const AROUND = 49
export const JOINER = ' — '

export const fits = (previews: readonly string[]): boolean => sum(previews.map(({ length }) => length + AROUND)) <= ROOM

export const firstLineOf = (description: string): string => description.replace(/\n[^]*/, '').trim()

/** In a list that is too long, each description keeps only its first line, however long, and loses `when_to_use`. */
export const budget: Budget = (skills) => {
  const joiners = (text: string): number => text.split(JOINER).length
  const cut = skills.filter(
    ({ description, preview }) =>
      firstLineOf(description) !== description.trim() || joiners(preview) > joiners(description),
  )
  if (cut.length === 0 || fits(skills.map(({ preview }) => preview))) return {}
  const kept = cut.map(({ description }) => firstLineOf(description).length)
  return { cut: cut.map(({ name }) => name), cutAt: Math.round(sum(kept) / kept.length) }
}
