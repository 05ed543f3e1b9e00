import type { Budget } from '../budgets'
import { LONGEST } from './loader'

/** The list has no limit, but each description has. */
export const budget: Budget = (skills) => ({
  cutAt: LONGEST,
  cut: skills.flatMap(({ name, description }) => (description.length > LONGEST ? name : [])),
})
