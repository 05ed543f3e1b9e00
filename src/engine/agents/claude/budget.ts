import stringWidth from 'string-width'
import { sum } from '../../../domain/model/statistics'
import type { Budget } from '../budgets'

/** The whole list, in a terminal's columns. It is smaller for a model with a context of 200,000 tokens. */
const COLUMNS = { large: 30_000, small: 8000 }
const SMALL_CONTEXT = /claude-(3|[a-z]+-4)(?!.*\[1m\])/
/** Its own skills always keep their descriptions. */
const BUILT_IN = 6450

/** Every skill keeps its name. Then each gets its whole description, if that still fits. */
export const budget: Budget = (skills, { model }) => {
  const bare = (name: string): number => stringWidth(`- ${name}`)
  const all = COLUMNS[SMALL_CONTEXT.test(model ?? '') ? 'small' : 'large']
  let left = all - BUILT_IN - sum(skills.map(({ name }) => bare(name) + 1))
  const nameOnly: string[] = []
  for (const { name, preview } of skills) {
    const more = stringWidth(preview) - bare(name)
    if (more <= left) left -= more
    else nameOnly.push(name)
  }
  return { nameOnly }
}
