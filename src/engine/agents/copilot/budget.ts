import type { Budget } from '../budgets'
import { escapedXml } from '../profile'

/** The whole list, in UTF-16 units. Its own skills come last. */
const UNITS = 15_000
const TAGS = '<skill>\n  <name></name>\n  <description></description>\n  <location>project</location>\n</skill>\n'
  .length

/** From the first skill that does not fit, it sends names only. */
export const budget: Budget = (skills) => {
  let left = UNITS
  const first = skills.findIndex(
    ({ name, description }) => (left -= TAGS + name.length + escapedXml(description).length) < 0,
  )
  return first < 0 ? {} : { nameOnly: skills.slice(first).map(({ name }) => name) }
}
