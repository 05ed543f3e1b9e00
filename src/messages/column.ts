import { nameAmong, type Column, type ColumnName } from '../domain/model/column'
import type { Wording } from '../domain/model/phrase'
import { agentName } from './agent'
import { withAside } from './joined'
import { phrase } from './phrase'
import { words } from './say'

export function modelName(model: string | null): Wording {
  return model ?? phrase('column.default-model')
}

export function columnPhrase({ agent, model }: ColumnName): Wording {
  return model === undefined ? agentName(agent) : withAside(agentName(agent), modelName(model))
}

/** With its model, where the agent has another among these. */
export function columnLabel(column: Column, among: readonly Column[]): string {
  return words(columnPhrase(nameAmong(among, column)))
}
