import type { AgentChoice, SetupChoice } from '../../domain/model/plan'

export interface Listable {
  readonly name: string
  readonly description: string
  /** Its entry in the list when it is installed alone. */
  readonly preview: string
}

/** What the model would be told of many skills, by their names. */
export interface Fitting {
  readonly nameOnly: readonly string[]
  readonly cut: readonly string[]
  /** How many characters are left of each of those. */
  readonly cutAt: number
  /** Not listed at all. */
  readonly dropped: readonly string[]
  /** It sends no description however few the skills are, unless it is told to. */
  readonly omitsDescriptions?: true
}

export type Asked = Pick<AgentChoice, 'agent' | 'model'> & Pick<SetupChoice, 'sendsDescriptions'>

/** `skills` are in the order of their names. The tests compare each of these with the real CLI. */
export type Budget = (skills: readonly Listable[], asked: Asked) => Partial<Fitting>

const BUDGETS = import.meta.glob<Budget>('./*/budget.ts', { eager: true, import: 'budget' })

/** An estimate, with the agent's own settings at their defaults. An agent with no `budget.ts` sends every description whole. */
export function fittingOf(skills: readonly Listable[], asked: Asked): Fitting {
  const sorted = skills.toSorted((a, b) => (a.name < b.name ? -1 : 1))
  return { nameOnly: [], cut: [], cutAt: 0, dropped: [], ...BUDGETS[`./${asked.agent}/budget.ts`]?.(sorted, asked) }
}
