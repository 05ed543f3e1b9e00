import type { AgentId } from '../domain/model/agent'
import { nameAmong, type Column, type ColumnName } from '../domain/model/column'
import type { Wording } from '../domain/model/phrase'
import { agentName } from './agent'
import { withAside, withCommas } from './joined'
import { phrase } from './phrase'
import { words } from './say'

export function modelName(model: string | null): Wording {
  return model ?? phrase('column.default-model')
}

export function columnPhrase({ agent, model }: ColumnName): Wording {
  return model === undefined ? agentName(agent) : withAside(agentName(agent), modelName(model))
}

/** An agent with all of its models among these. */
export function modelsLabel(agent: AgentId, columns: readonly Column[]): string {
  const models = columns.flatMap((each) => (each.agent === agent ? modelName(each.model) : []))
  return words(withAside(agentName(agent), withCommas(...models)))
}

/** With its model, where the agent has another among these. */
export function columnLabel(column: Column, among: readonly Column[]): string {
  return words(columnPhrase(nameAmong(among, column)))
}
