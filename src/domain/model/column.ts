import type { AgentId } from './agent'
import { groupBy } from './group'

/** An agent and the model that it is asked for. No two of a run's are the same. A target is one, and so is a choice. */
export interface Column {
  readonly agent: AgentId
  /** Null leaves it to the agent. */
  readonly model: string | null
  /** Keeps an attempt from passing for a column: its `model` is the one that the agent reported. */
  readonly purpose?: never
}

/** One column, or with no `model` all of an agent's. */
export interface ColumnName {
  readonly agent: AgentId
  readonly model?: string | null | undefined
}

export function columnKey({ agent, model }: Column): string {
  return `${agent} ${model ?? ''}`
}

export function isNamedBy(name: ColumnName, { agent, model }: Column): boolean {
  return name.agent === agent && (name.model === undefined || name.model === model)
}

/** The agent alone names its only column. */
export function nameAmong(columns: readonly Column[], { agent, model }: ColumnName): ColumnName {
  const isOneOfMany = model !== undefined && columns.some((each) => each.agent === agent && each.model !== model)
  return isOneOfMany ? { agent, model } : { agent }
}

/** Names some of the columns. An agent stands for its own when they are all among those. */
export function namesOf<Each extends Column>(
  columns: readonly Each[],
  isWanted: (each: Each) => boolean,
): ColumnName[] {
  return [...groupBy(columns, ({ agent }) => agent)].flatMap(([agent, own]) =>
    own.every(isWanted) ? { agent } : own.filter(isWanted).map(({ model }) => ({ agent, model })),
  )
}

export function distinctColumns<Each extends Column>(columns: readonly Each[]): Each[] {
  const seen = new Set<string>()
  return columns.filter((each) => seen.size < seen.add(columnKey(each)).size)
}

export function hasSeveralModels(columns: readonly Column[]): boolean {
  return new Set(columns.map(({ agent }) => agent)).size < columns.length
}
