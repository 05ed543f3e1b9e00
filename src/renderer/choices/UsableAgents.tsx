import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import type { CliAgentId } from '../../domain/model/agent'
import { say } from '../../messages/say'
import { AgentRow, type AgentGroup } from './AgentRow'

/** With more, a row for each would push the last ones out of a small window. */
const MOST_ROWS = 3

export interface Choosing {
  readonly type: 'radio' | 'checkbox'
  readonly isChosen: (id: CliAgentId) => boolean
  readonly onChange: (id: CliAgentId) => void
  readonly fieldsOf: (agent: AgentStatus) => ReactNode
}

interface Props extends Choosing {
  readonly agents: readonly AgentStatus[]
  readonly group?: AgentGroup
  readonly hasOffer?: boolean
}

/** A few have a row each. Many are chosen from a grid, and only the chosen ones have a row. */
export function UsableAgents(props: Props): ReactNode {
  const { agents, type, group = 'agent', hasOffer = false, isChosen, onChange, fieldsOf } = props
  const isGrid = agents.length > MOST_ROWS
  return (
    <>
      {isGrid && (
        <div className="agent-grid">
          {agents.map(({ id, name, path }) => (
            <label key={id} className="row">
              <input type={type} name={group} checked={isChosen(id)} onChange={() => onChange(id)} />
              {name}
              {!path && (
                <Download className="muted" role="img" aria-label={say('agents.on-demand')}>
                  <title>{say('agents.on-demand')}</title>
                </Download>
              )}
            </label>
          ))}
        </div>
      )}
      {agents
        .filter(({ id }) => !isGrid || isChosen(id))
        .map((agent) => (
          <AgentRow
            key={agent.id}
            {...{ agent, group, hasOffer }}
            type={isGrid ? null : type}
            isChosen={isChosen(agent.id)}
            onChange={() => onChange(agent.id)}
          >
            {fieldsOf(agent)}
          </AgentRow>
        ))}
    </>
  )
}
